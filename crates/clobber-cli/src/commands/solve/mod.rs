//! `clobber solve`.

mod judge;
mod keepsakes;
mod report;

use clobber_solver::internal::Folder;
use clobber_values::{Notation, Rules};

use crate::args::{First, SolveArguments, notation};
use crate::budget::Budget;
use crate::failure::{Failure, Status};
use crate::output_file::OutputFile;
use crate::signals::Ending;
use crate::variant::Variant;
use crate::{batch, board, console, input};
pub(crate) use judge::{Judge, Moves, Question};
pub(crate) use keepsakes::Keepsakes;
pub(crate) use report::{Cost, Proof, Solved, Turn};

pub(crate) fn run(arguments: &SolveArguments) -> Result<Status, Failure> {
    let SolveArguments {
        sources,
        first,
        moves,
        margin,
        proof,
        checkpoint,
        json,
        expanded,
        setting,
        resources,
        ordering,
    } = arguments;
    let variant = Variant::new(setting, *margin)?;
    if proof.is_some() && !matches!(variant, Variant::LastMove(Rules::CLOBBER)) {
        return Err(Failure::bad(
            "--proof covers only plain Clobber: partisan, with orthogonal reach",
        ));
    }
    let judge = Judge::new(Question {
        variant,
        first: first.map(First::player),
        moves: if *moves { Moves::All } else { Moves::One },
        notation: notation(*expanded),
        ordering: *ordering,
    });
    let (entries, ending) = match (proof, checkpoint) {
        (None, None) => (input::read(sources)?, Ending::Prompt),
        (Some(_), _) => (input::queue_of(input::only(sources, "--proof")?), Ending::Saving),
        (None, Some(_)) => (input::queue_of(input::only(sources, "--checkpoint")?), Ending::Saving),
    };
    let proof = proof.as_deref().map(OutputFile::new).transpose()?;
    let budget = Budget::with_ending(resources, ending);
    batch::run(&entries, &budget, *json, judge, |judge, input, limits, report: &mut Solved| {
        let store = judge.prepare(limits);
        let game = variant.read(input, setting.layout(), store)?;
        report.board = board::for_terminal(&game);
        let mut folder = None;
        if let Some(path) = checkpoint {
            let subject = format!(
                "solve {}, {}",
                game.format(store, Notation::Standard)?,
                setting.subject(*margin)
            );
            folder = Some(Folder::open(path, &subject)?.0);
        }
        let keeper = folder.as_ref().map(|folder| folder.keeper("search", console::warn_unsaved));
        judge.judge(&game, Keepsakes { keeper, keeps_answer: true, proof: proof.as_ref() }, report)
    })
}
