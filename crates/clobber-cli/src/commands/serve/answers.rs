//! One function for each question. Each sends what it finds as soon as it has it.

use std::time::Duration;

use clobber_draw::Picture;
use clobber_play::Engine;
use clobber_study::{Component, Table, Workbench};
use clobber_values::{Limits, Play, Stop, Store, Value};
use serde_json::{Value as Json, json};

use super::scene::{Figure, Request, Scene, choice};
use super::view;
use crate::args::LevelName;
use crate::commands::solve::Turn;
use crate::commands::{best::verdict, draw, in_words};
use crate::failure::Failure;
use crate::variant::Variant;

/// A quick job does not try to value a component with more stones.
const MAX_STONES_VALUED: usize = 32;

const ENGINE_TIME: Duration = Duration::from_secs(1);

/// The most rows or columns of a table, and the time for one of its boards.
const MAX_TABLE_SIDE: usize = 32;
const TIME_A_BOARD: Duration = Duration::from_secs(10);

type Tell<'a> = &'a mut dyn FnMut(Json);

pub(super) fn board(request: &Request, limits: Limits, tell: Tell) -> Result<(), Failure> {
    tell(json!({"board": view::board(&mut Scene::new(request, limits)?)?}));
    Ok(())
}

fn worth(
    store: &mut Store,
    [value, weight]: [Option<Value>; 2],
    is_full: bool,
) -> Result<Json, Stop> {
    let outcome = value.map(|value| store.outcome(value).to_string());
    let [value, weight] =
        [value, weight].map(|game| game.map(|game| view::value(store, game, is_full)).transpose());
    Ok(json!({"value": value?, "weight": weight?, "outcome": outcome}))
}

/// The components' values, the smallest first, and then their sum.
pub(super) fn values(request: &Request, limits: Limits, tell: Tell) -> Result<(), Failure> {
    let Scene { variant, now, mut workbench, .. } = Scene::new(request, limits)?;
    let mut parts = Component::of_sum(&now.sum(), variant.valued()?);
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&index| parts[index].sites.len());
    for index in order {
        let part = &mut parts[index];
        if request.long || part.sites.len() <= MAX_STONES_VALUED {
            (part.value, part.atomic_weight) = workbench.worth(&part.game)?;
        }
        let found = worth(workbench.store(), [part.value, part.atomic_weight], request.full)?;
        tell(json!({"component": index, "worth": found}));
    }
    let weight = Component::total_weight(&parts, workbench.store())?;
    tell(json!({"whole": worth(workbench.store(), [None, weight], request.full)?}));
    if parts.iter().all(|part| part.value.is_some()) {
        let (value, own_weight) = workbench.worth(now.sum())?;
        tell(
            json!({"whole": worth(workbench.store(), [value, own_weight.or(weight)], request.full)?}),
        );
    }
    Ok(())
}

/// Whether the mover wins, then whether each move does, then the outcome.
pub(super) fn moves(request: &Request, limits: Limits, tell: Tell) -> Result<(), Failure> {
    let mut scene = Scene::new(request, limits.clone())?;
    let (mover, moves): (_, Vec<Play>) =
        (scene.mover, scene.moves()?.into_iter().map(|named| named.0).collect());
    if let Variant::SanJego(rules) = scene.variant {
        let mut search = scene.now.score_search(rules, limits)?;
        tell(
            json!({"verdict": format!("{mover} to move {}", Turn::of_score(search.best(mover)?.score).result())}),
        );
        let winning = search.winning_moves(mover)?;
        (0..moves.len()).for_each(|index| {
            tell(json!({"move": index, "wins": winning.contains(&moves[index])}))
        });
        return Ok(());
    }
    let mut search = scene.workbench.solver().search(scene.now.sum())?;
    let verb = if search.wins(mover)? { "wins" } else { "loses" };
    tell(json!({"verdict": format!("{mover} to move {verb}")}));
    search.judge(mover, &moves, |index, wins| tell(json!({"move": index, "wins": wins})))?;
    let outcome = search.outcome()?;
    tell(json!({"outcome": outcome.to_string(), "words": in_words(outcome)}));
    Ok(())
}

pub(super) fn best(request: &Request, limits: Limits, tell: Tell) -> Result<(), Failure> {
    let game = Scene::new(request, limits.clone())?.game;
    let game = game.ok_or_else(|| Failure::bad("the engine plays on one board"))?;
    let mut engine = Engine::with_limits(limits);
    engine.set_level(choice::<LevelName>(&request.level, "full")?.level());
    engine.set_seed(request.setting()?.seed.wrapping_add(game.history().len() as u64));
    let choice = engine.choose(&game, ENGINE_TIME);
    let step = choice.step.map(|step| step.to_string());
    tell(json!({"best": step, "verdict": verdict(choice.proven, choice.chance)}));
    Ok(())
}

pub(super) fn figure(request: &Request, limits: Limits, tell: Tell) -> Result<(), Failure> {
    let mut scene = Scene::new(request, limits)?;
    let arrows = scene.moves()?.into_iter().filter(|named| request.arrows.contains(&named.1));
    let Scene { variant, now, mover, workbench, .. } = &mut scene;
    let picture = match request.figure {
        Figure::Board => {
            workbench.set_insisting_on_values(false);
            let diagram = draw::diagram(now, *variant, true, workbench)?;
            diagram.with_moves(*mover, arrows.map(|named| named.0)).draw(workbench.store())?
        }
        Figure::Tree => draw::of_value(now, *variant, Picture::tree, workbench)?,
        Figure::Thermograph => draw::of_value(now, *variant, Picture::thermograph, workbench)?,
    };
    tell(json!({"picture": draw::written(&picture, request.format)}));
    Ok(())
}

/// The table's head, and then its entries, the smallest boards first.
pub(super) fn table(request: &Request, limits: Limits, tell: Tell) -> Result<(), Failure> {
    let (setting, [rows, columns]) = (request.setting()?, request.size);
    let Variant::LastMove(rules) = Variant::new(&setting, false)? else {
        return Err(Failure::bad("make San Jego's tables with clobber table, and open them here"));
    };
    if !request.size.iter().all(|side| (1..=MAX_TABLE_SIDE).contains(side)) {
        return Err(Failure::bad(format!(
            "a table here has 1 to {MAX_TABLE_SIDE} rows and columns"
        )));
    }
    let (mut table, mut workbench) = (Table::new(rules), Workbench::new(rules));
    (table.layout, table.seed) = setting.layout_and_seed();
    tell(json!({"table": table}));
    let mut sizes: Vec<[usize; 2]> =
        (0..rows * columns).map(|at| [1 + at / columns, 1 + at % columns]).collect();
    sizes.sort_by_key(|size| size[0] * size[1]);
    let mut too_hard = Vec::<[usize; 2]>::new();
    for [rows, columns] in sizes {
        limits.check()?;
        let sides = [rows.min(columns), rows.max(columns)];
        if too_hard.iter().any(|hard| hard[0] <= sides[0] && hard[1] <= sides[1]) {
            continue;
        }
        let time = limits.time_left().unwrap_or(TIME_A_BOARD).min(TIME_A_BOARD);
        workbench.set_limits(limits.clone().with_timeout(time));
        let board = setting.layout().position(rows, columns).map_err(|_| Stop::TooLarge)?;
        let entry = workbench.solved_entry(&board);
        too_hard.extend(entry.error.is_some().then_some(sides));
        tell(json!({"entry": entry}));
    }
    Ok(())
}
