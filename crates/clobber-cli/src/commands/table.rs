//! `clobber table`.

use clobber::table::{Format as Shape, TableRequest, TableStyle};
use clobber::{Error, OutputFile, Result};

use super::lasting;
use crate::args::{Format, TableArguments, notation};
use crate::console;
use crate::signals::Ending;
use crate::status::Status;

fn request(arguments: &TableArguments) -> Result<TableRequest> {
    let TableArguments { boards, family, n, all, .. } = arguments;
    let mut request = match (boards.clone(), family.as_ref().zip(n.clone()), *all) {
        (Some([rows, columns]), ..) => TableRequest::boards(rows, columns),
        (_, Some((pattern, n)), _) => TableRequest::family(pattern, n),
        (.., Some((rows, columns))) => TableRequest::all(rows, columns),
        _ => return Err(Error::invalid("name the positions with --boards, --family or --all")),
    };
    (request.values, request.weights, request.bounds) =
        (arguments.values, arguments.weights, arguments.bounds);
    request.expect = arguments.expect.clone();
    request.checkpoint = arguments.checkpoint.clone();
    Ok(request)
}

fn style(TableArguments { format, json, columns, .. }: &TableArguments) -> Result<TableStyle> {
    let mut style = TableStyle::default();
    style.columns = columns.clone();
    style.format = match (format, json) {
        (Format::Json, false) => Shape::Json,
        (Format::Json, true) => Shape::CompactJson,
        (Format::Jsonl, _) => Shape::JsonLines,
        (_, true) => return Err(Error::invalid("--json goes with --format json or jsonl")),
        (Format::Csv, _) => Shape::Csv,
        (Format::Markdown, _) => Shape::Markdown,
        (Format::Latex, _) => Shape::Latex,
    };
    Ok(style)
}

pub(super) fn run(arguments: &TableArguments) -> Result<Status> {
    let TableArguments { output, checkpoint, setting, resources, ordering, .. } = arguments;
    let (request, style) = (request(arguments)?, style(arguments)?);
    let file = output.as_ref().map(OutputFile::new).transpose()?;
    let is_saving = checkpoint.is_some() || file.is_some();
    let ending = if is_saving { Ending::Saving(file.clone()) } else { Ending::Prompt };
    let session = setting.session(arguments.margin)?.with_notation(notation(arguments.expanded));
    let session = lasting(resources.apply(ordering.apply(session), ending));
    let summary = match &file {
        Some(file) => session.save_table(&request, &style, file)?,
        None => session.write_table(&request, &style, std::io::stdout())?,
    };
    let refuted = summary.counterexample.map(|_| Status::CheckFailed);
    let status = summary.errors.into_iter().map(Status::from).chain(refuted).max();
    if let (Some(n), Some(_), None) = (&arguments.n, &arguments.expect, status) {
        console::warn(&format!("note: the conjecture holds for n = {}..{}", n.start(), n.end()));
    }
    Ok(status.unwrap_or(Status::Done))
}
