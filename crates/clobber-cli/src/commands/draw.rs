//! `clobber draw`.

use std::path::Path;

use clobber_draw::{Diagram, Picture};
use clobber_solver::{Score, ScoreSearch};
use clobber_study::{Component, Workbench};
use clobber_values::{Limits, Notation, Play, Player, Stop, Store, Value};
use serde::Serialize;

use super::census;
use crate::args::{DrawArguments, First, PictureFormat, name, players};
use crate::batch::{self, Report};
use crate::budget::Budget;
use crate::failure::{Failure, Status};
use crate::input;
use crate::output_file::OutputFile;
use crate::variant::{Game, Variant};

#[derive(Default, Serialize)]
struct Drawn {
    position: Option<String>,
    format: String,
    picture: Option<String>,
    #[serde(skip)]
    is_saved: bool,
}

impl Report for Drawn {
    fn text(&self) -> Option<String> {
        self.picture.as_ref().filter(|_| !self.is_saved).map(|text| text.trim_end().into())
    }
}

pub(crate) fn written(picture: &Picture, format: PictureFormat) -> String {
    match format {
        PictureFormat::Svg => picture.to_svg(),
        PictureFormat::Tikz => picture.to_tikz(),
        PictureFormat::Latex => picture.to_latex_document(),
    }
}

/// The board, with its components if they are wanted. San Jego's have no values.
pub(crate) fn diagram(
    game: &Game,
    variant: Variant,
    has_components: bool,
    workbench: &mut Workbench,
) -> Result<Diagram, Stop> {
    let diagram = match game {
        Game::Sum(sum) => Diagram::new(sum),
        Game::Towers(towers) => Diagram::of_towers(towers),
    };
    Ok(match variant {
        _ if !has_components => diagram,
        Variant::SanJego(_) => {
            diagram.with_components(Component::of_sum(&game.sum(), variant.movement()))
        }
        _ => diagram.with_components(workbench.components(game.sum())?),
    })
}

/// A picture of the game's value.
pub(crate) fn of_value(
    game: &Game,
    variant: Variant,
    draw: fn(&mut Store, Value) -> Result<Picture, Stop>,
    workbench: &mut Workbench,
) -> Result<Picture, Failure> {
    variant.valued()?;
    let value = workbench.valuer().value(game.sum())?;
    Ok(draw(workbench.store(), value)?)
}

fn winning_moves(
    game: &Game,
    variant: Variant,
    players: Vec<Player>,
    workbench: &mut Workbench,
) -> Result<Vec<(Player, Vec<Play>)>, Failure> {
    let limits: Limits = workbench.store().limits().clone();
    let mut find: Box<dyn FnMut(Player) -> Result<Vec<Play>, Stop>> = match variant {
        Variant::SanJego(rules) => {
            let mut search: ScoreSearch<Score> = game.score_search(rules, limits)?;
            Box::new(move |player| search.winning_moves(player))
        }
        _ => {
            let mut search = workbench.solver().search(game.sum())?;
            Box::new(move |player| search.winning_moves(player))
        }
    };
    players.into_iter().map(|player| Ok((player, find(player)?))).collect()
}

fn picture(
    arguments: &DrawArguments,
    game: &Game,
    variant: Variant,
    workbench: &mut Workbench,
) -> Result<Picture, Failure> {
    let &DrawArguments { components, moves, first, sample, stones, ref setting, .. } = arguments;
    let board =
        || game.board().ok_or_else(|| Failure::bad("a census takes one board, such as 3x3"));
    if arguments.tree || arguments.thermograph {
        let draw = if arguments.tree { Picture::tree } else { Picture::thermograph };
        return of_value(game, variant, draw, workbench);
    } else if arguments.census {
        variant.valued()?;
        let size = board().map(|board| (board.rows(), board.columns()))?;
        let (population, _) = census::population(size, sample, stones, setting.seed)?;
        let census = workbench.census(size.0, size.1, population)?;
        return Ok(Picture::census(workbench.store(), &census)?);
    } else if let Some(games) = arguments.games {
        variant.valued()?;
        let first = first.map_or(Player::Left, First::player);
        return Ok(Picture::games(&workbench.games(board()?, first, games, setting.seed)?));
    }
    let mut diagram = diagram(game, variant, components, workbench)?;
    if moves {
        for (player, moves) in
            winning_moves(game, variant, players(first.map(First::player)), workbench)?
        {
            diagram = diagram.with_moves(player, moves);
        }
    }
    Ok(if arguments.bare { diagram.without_names() } else { diagram }.draw(workbench.store())?)
}

pub(crate) fn run(arguments: &DrawArguments) -> Result<Status, Failure> {
    let DrawArguments { sources, format, output, json, setting, resources, .. } = arguments;
    let extension =
        output.as_deref().and_then(Path::extension).map(|text| text.to_ascii_lowercase());
    let format = match (format, extension.as_ref().and_then(|text| text.to_str())) {
        (Some(format), _) => *format,
        (None, Some("tex" | "tikz")) => PictureFormat::Tikz,
        (None, Some(other @ ("png" | "pdf" | "jpg" | "jpeg" | "eps"))) => {
            return Err(Failure::bad(format!("draw writes svg, tikz or latex, and no {other}")));
        }
        (None, _) => PictureFormat::Svg,
    };
    let (variant, input) = (Variant::new(setting, false)?, input::only(sources, "draw")?);
    let (file, budget) =
        (output.as_deref().map(OutputFile::new).transpose()?, Budget::new(resources));
    let mut workbench = Workbench::new(variant.movement());
    workbench.set_limits(budget.limits());
    let status = batch::run_one(&input, &budget, *json, |report: &mut Drawn| {
        input.check_readable()?;
        let game = variant.read(&input, setting.layout(), workbench.store())?;
        (report.format, report.is_saved) = (name(format), file.is_some());
        report.position = Some(game.format(workbench.store(), Notation::Standard)?);
        let drawn = picture(arguments, &game, variant, &mut workbench);
        let text =
            written(&drawn.map_err(|failure| failure.advising("try a smaller position"))?, format);
        file.iter().try_for_each(|file| file.write(text.as_bytes()))?;
        report.picture = Some(text);
        Ok(())
    });
    std::mem::forget(workbench);
    status
}
