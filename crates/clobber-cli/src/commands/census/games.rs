//! `clobber census games`.

use std::collections::BTreeMap;

use clobber_rules::Position;
use clobber_study::Stage;
use indicatif::HumanCount;
use serde::Serialize;

use super::{bar, percent, prepare};
use crate::args::GamesArguments;
use crate::batch::{self, Report};
use crate::console::{self, Facts};
use crate::failure::{Failure, Status};
use crate::input::Input;

/// How many have each number.
type Counts = BTreeMap<usize, u64>;

#[derive(Default, Serialize)]
struct Played {
    position: String,
    games: u64,
    seed: u64,
    stages: Option<Vec<Row>>,
}

#[derive(Serialize)]
struct Row {
    moves: usize,
    #[serde(flatten)]
    stage: Stage,
}

fn total(counts: &Counts) -> u64 {
    counts.iter().map(|(&number, count)| number as u64 * count).sum()
}

fn mean(total: u64, count: u64) -> String {
    if count == 0 { String::new() } else { format!("{:.1}", total as f64 / count as f64) }
}

impl Report for Played {
    fn text(&self) -> Option<String> {
        let stages: Vec<&Stage> = self.stages.as_ref()?.iter().map(|row| &row.stage).collect();
        let mut facts = Facts::default();
        let sum = |count: fn(&Stage) -> u64| stages.iter().copied().map(count).sum::<u64>();
        facts.add("position", &self.position);
        facts.add(
            "games",
            format!("{} of random moves, from seed {}", HumanCount(self.games), self.seed),
        );
        facts.add("length", format!("{} moves on average", mean(sum(|row| row.games), self.games)));
        if sum(|row| row.weighed) > 0 {
            let [outcome, winner] = [sum(|row| row.outcome_settled), sum(|row| row.winner_settled)]
                .map(|count| percent(count, sum(|row| row.weighed)));
            facts.add("weights", format!("where no part has over {} stones, they settle {outcome} of outcomes and {winner} of winners", Stage::WEIGHED));
        }
        if sum(|row| row.searched) > 0 {
            let [whole, split] =
                [sum(|row| row.nodes_whole), sum(|row| row.nodes_split)].map(HumanCount);
            facts.add("nodes", format!("from {} stones down, {whole} for whole boards; {split} with parts of up to {} valued", Stage::SEARCHED, Stage::VALUED));
        }
        let row = |(moves, row): (usize, &&Stage)| {
            let [parts, largest] =
                [&row.components, &row.largest].map(|counts| mean(total(counts), row.games));
            let [weighed, outcome, winner] = [
                (row.weighed, row.games),
                (row.outcome_settled, row.weighed),
                (row.winner_settled, row.weighed),
            ]
            .map(|(count, of)| percent(count, of));
            let [whole, split] =
                [row.nodes_whole, row.nodes_split].map(|nodes| mean(nodes, row.searched));
            let most = stages
                .iter()
                .map(|row| 1000 * total(&row.components) / row.games)
                .max()
                .unwrap_or(0);
            let bar = bar(1000 * total(&row.components) / row.games, 2 * most);
            vec![
                moves.to_string(),
                HumanCount(row.games).to_string(),
                parts,
                bar,
                largest,
                weighed,
                outcome,
                winner,
                whole,
                split,
            ]
        };
        let head = [
            ">moves", ">games", ">parts", "", ">largest", ">weighed", ">outcome", ">winner",
            ">whole", ">split",
        ];
        let mut sizes = Counts::new();
        stages
            .iter()
            .flat_map(|row| &row.sizes)
            .for_each(|(&size, count)| *sizes.entry(size).or_default() += count);
        let (all, most) = (sizes.values().sum(), sizes.values().copied().max().unwrap_or(0));
        let size = |(size, &count): (&usize, &u64)| {
            vec![
                size.to_string(),
                HumanCount(count).to_string(),
                percent(count, all),
                bar(count, most),
            ]
        };
        let by_size =
            console::columns(&[">stones", ">parts", ">share", ""], sizes.iter().map(size));
        Some(format!(
            "{facts}\n\n{}\n\n{by_size}",
            console::columns(&head, stages.iter().enumerate().map(row))
        ))
    }
}

pub(super) fn run(
    GamesArguments { start, games, first, json, setting, resources }: &GamesArguments,
) -> Result<Status, Failure> {
    let ((workbench, budget), input) = (prepare(setting, resources)?, Input::argument(start));
    batch::run_one(&input, &budget, *json, |report: &mut Played| {
        let start = Position::parse(&input.text, setting.layout())?;
        (report.position, report.games, report.seed) = (start.to_string(), *games, setting.seed);
        let stages = workbench.games(&start, first.player(), *games, setting.seed);
        let stages = stages.map_err(|stop| Failure::from(stop).advising("try fewer --games"))?;
        report.stages = Some(
            stages.into_iter().enumerate().map(|(moves, stage)| Row { moves, stage }).collect(),
        );
        Ok(())
    })
}
