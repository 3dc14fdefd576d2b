//! `clobber census positions`.

use clobber_study::{Class, Population};
use clobber_values::Stop;
use indicatif::HumanCount;
use serde::Serialize;

use super::{bar, percent, prepare};
use crate::args::{PositionsArguments, listable};
use crate::batch::{self, Report};
use crate::console::{self, Facts};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::wording::Wording;

#[derive(Default, Serialize)]
struct Counted {
    population: String,
    positions: Option<u64>,
    outcomes: Option<Vec<Row>>,
    distinct_values: Option<usize>,
    values: Option<Vec<Row>>,
    distinct_atomic_weights: Option<usize>,
    atomic_weights: Option<Vec<Row>>,
}

#[derive(Serialize)]
struct Row {
    /// `null` for the weight of games that are not all-small.
    key: Option<String>,
    count: u64,
    example: String,
}

fn rows<T: Copy>(
    classes: &[Class<T>],
    top: usize,
    mut name: impl FnMut(T) -> Result<Option<String>, Stop>,
) -> Result<Vec<Row>, Stop> {
    let shown = classes.iter().take(if top == 0 { usize::MAX } else { top });
    shown
        .map(|class| {
            Ok(Row {
                key: name(class.key)?,
                count: class.count,
                example: class.example.to_string(),
            })
        })
        .collect()
}

fn histogram(title: &str, rows: &[Row], total: u64) -> String {
    let (most, others) = (
        rows.first().map_or(0, |row| row.count),
        total - rows.iter().map(|row| row.count).sum::<u64>(),
    );
    let cells = |key: &str, count: u64, bar: String, example: &str| {
        vec![key.into(), HumanCount(count).to_string(), percent(count, total), bar, example.into()]
    };
    let listed = rows.iter().map(|row| {
        cells(row.key.as_deref().unwrap_or("(none)"), row.count, bar(row.count, most), &row.example)
    });
    let rest = (others > 0).then(|| cells("(others)", others, String::new(), ""));
    console::columns(&[title, ">count", ">share", "", "example"], listed.chain(rest))
}

impl Report for Counted {
    fn text(&self) -> Option<String> {
        let (mut facts, total) = (Facts::default(), self.positions?);
        facts.add("counted", &self.population);
        facts.add("positions", HumanCount(total));
        facts.add("values", HumanCount(self.distinct_values? as u64));
        facts.add("atomic weights", HumanCount(self.distinct_atomic_weights? as u64));
        let lists = [
            ("outcome", &self.outcomes),
            ("value", &self.values),
            ("atomic weight", &self.atomic_weights),
        ];
        let histograms = lists
            .into_iter()
            .filter_map(|(title, rows)| Some(histogram(title, rows.as_ref()?, total)));
        Some(std::iter::once(facts.to_string()).chain(histograms).collect::<Vec<_>>().join("\n\n"))
    }
}

/// The positions that the flags name, and the same in words.
pub(crate) fn population(
    (height, width): (usize, usize),
    sample: Option<u64>,
    stones: Option<usize>,
    seed: u64,
) -> Result<(Population, String), Failure> {
    let size = format!("{height}x{width}");
    let stones = stones.unwrap_or((2 * height * width).div_ceil(3));
    Ok(match sample {
        Some(_) if stones > height * width => {
            return Err(Failure::bad(format!("{size} has no room for {stones} stones")));
        }
        Some(count) => (
            Population::Sample { count, stones, seed },
            format!("random boards of {size} with {stones} stones, from seed {seed}"),
        ),
        None => {
            listable((height, width))
                .map_err(|fault| Failure::bad(format!("{fault}; use --sample")))?;
            (
                Population::All,
                format!(
                    "every connected position that fits {size}, up to shifts, turns and reflections"
                ),
            )
        }
    })
}

pub(super) fn run(arguments: &PositionsArguments) -> Result<Status, Failure> {
    let &PositionsArguments {
        size: (height, width),
        sample,
        stones,
        top,
        ref printing,
        ref setting,
        ref resources,
    } = arguments;
    let (population, words) = population((height, width), sample, stones, setting.seed)?;
    let size = format!("{height}x{width}");
    let ((workbench, budget), wording) = (prepare(setting, resources)?, Wording::new(printing));
    batch::run_one(&Input::argument(&size), &budget, printing.json, |report: &mut Counted| {
        report.population = words;
        let advice = "try a smaller board, or --sample with fewer --stones";
        let census = workbench
            .census(height, width, population)
            .map_err(|stop| Failure::from(stop).advising(advice))?;
        let mut text = |value| wording.brief(workbench.store(), value);
        report.outcomes = Some(rows(&census.outcomes, 0, |outcome| Ok(Some(outcome.to_string())))?);
        report.values = Some(rows(&census.values, top, |value| text(value).map(Some))?);
        report.atomic_weights =
            Some(rows(&census.weights, top, |weight| weight.map(&mut text).transpose())?);
        report.distinct_atomic_weights =
            Some(census.weights.iter().filter(|class| class.key.is_some()).count());
        (report.positions, report.distinct_values) =
            (Some(census.positions), Some(census.values.len()));
        Ok(())
    })
}
