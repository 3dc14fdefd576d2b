//! `clobber draw`.

use clobber::draw::{DrawOptions, DrawReport, Figure, PictureFormat as Language};
use clobber::play::LoadOptions;
use clobber::{Error, Input, Result, Source};

use super::lasting;
use crate::answers::Printer;
use crate::args::{DrawArguments, First, LevelName, PictureFormat};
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
        DrawArguments { book: Some(depth), .. } => Figure::Book(depth),
        DrawArguments { games, .. } => games.map_or(Figure::Board, Figure::Games),
    };
    (options.components, options.moves, options.bare) =
        (arguments.components, arguments.moves, arguments.bare);
    (options.sample, options.stones) = (arguments.sample, arguments.stones);
    options.first = arguments.first.map(First::player);
    options.level = arguments.level.map(LevelName::level);
    options.values = (arguments.values || arguments.no_values).then_some(arguments.values);
    (options.arrows, options.line) = (arguments.arrows.clone(), arguments.line.clone());
    options.per_row = arguments.per_row.map(usize::from);
    Ok(options)
}

pub(super) fn run(arguments: &DrawArguments) -> Result<Status> {
    let DrawArguments { sources, load, output, json, setting, resources, .. } = arguments;
    let (options, session) = (options(arguments)?, lasting(resources.session(setting)?));
    let (mut inputs, mut game) = (sources.read(session)?.peekable(), None);
    let mut file = sources.output(output.as_deref())?;
    let first = inputs.next();
    let is_several = inputs.peek().is_some();
    let name = match (load, &first) {
        (Some(_), _) if is_several => {
            return Err(Error::invalid("--load takes at most one position"));
        }
        (Some(path), start) => {
            let mut loading = LoadOptions::default();
            (loading.start, loading.number, loading.is_strict) =
                (start.clone(), arguments.game, true);
            file = file.map(|file| file.apart_from(&[Source::File(path.clone())])).transpose()?;
            game = Some(session.load_game(path, &loading)?);
            Input::from(path.display().to_string())
        }
        (None, Some(first)) if is_several => format!("{} and others", first.label()).into(),
        (None, Some(only)) => only.clone(),
        (None, None) => return Err(Error::invalid("the input holds no positions")),
    };
    let text = |report: &DrawReport| {
        Some(report.picture.as_ref().filter(|_| file.is_none())?.trim_end().into())
    };
    Printer::new(*json, &text).answer_one(session, &name, |session| {
        let report = match &game {
            Some(game) => session.draw_game(game, &options)?,
            None => session.draw_all(first.into_iter().chain(inputs), &options)?,
        };
        file.iter().zip(&report.picture).try_for_each(|(file, picture)| file.write(picture))?;
        Ok(report)
    })
}
