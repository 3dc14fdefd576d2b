//! `clobber draw`.

use clobber::Result;
use clobber::draw::{DrawOptions, DrawReport, Figure, PictureFormat as Language};

use super::lasting;
use crate::answers::Printer;
use crate::args::{DrawArguments, First, PictureFormat};
use crate::status::Status;

fn options(arguments: &DrawArguments) -> Result<DrawOptions> {
    let mut options = DrawOptions::default();
    options.format = match (arguments.format, &arguments.output) {
        (Some(PictureFormat::Tikz), _) => Language::Tikz,
        (Some(PictureFormat::Latex), _) => Language::Latex,
        (None, Some(path)) => Language::of_path(path)?,
        _ => Language::Svg,
    };
    options.figure = match *arguments {
        DrawArguments { tree: true, .. } => Figure::Tree,
        DrawArguments { thermograph: true, .. } => Figure::Thermograph,
        DrawArguments { census: true, .. } => Figure::Census,
        DrawArguments { games, .. } => games.map_or(Figure::Board, Figure::Games),
    };
    (options.components, options.moves, options.bare) =
        (arguments.components, arguments.moves, arguments.bare);
    (options.sample, options.stones) = (arguments.sample, arguments.stones);
    options.first = arguments.first.map(First::player);
    Ok(options)
}

pub(super) fn run(arguments: &DrawArguments) -> Result<Status> {
    let DrawArguments { sources, output, json, setting, resources, .. } = arguments;
    let (options, session) = (options(arguments)?, lasting(resources.session(setting)?));
    let input = sources.read(session)?.only("draw")?;
    let file = sources.output(output.as_deref())?;
    let text = |report: &DrawReport| {
        Some(report.picture.as_ref().filter(|_| file.is_none())?.trim_end().into())
    };
    Printer::new(*json, &text).answer_one(session, &input, |session| {
        let report = session.draw(&input, &options)?;
        file.iter().zip(&report.picture).try_for_each(|(file, picture)| file.write(picture))?;
        Ok(report)
    })
}
