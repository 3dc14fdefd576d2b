//! What the page asks about: a starting position, its rules, and the moves since.

use clap::ValueEnum;
use clobber::analysis::Analysis;
use clobber::draw::PictureFormat;
use clobber::{Error, Input, Layout, Limits, Result, Session};
use serde::Deserialize;

use crate::args::{First, Setting};
use crate::console;

/// Names are as on the command line. One that is left out has its default.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    position: String,
    rules: Option<String>,
    impartial: bool,
    reach: Option<String>,
    layout: Option<String>,
    pub(super) seed: u64,
    first: Option<String>,
    pub(super) moves: Vec<String>,
    /// Whether the job may take long.
    pub(super) long: bool,
    /// Whether long values are written out.
    pub(super) full: bool,
    pub(super) level: Option<String>,
    pub(super) figure: Figure,
    pub(super) format: PictureFormat,
    /// The mover's moves that a figure shows.
    pub(super) arrows: Vec<String>,
    /// The most rows and columns of a table.
    pub(super) size: [usize; 2],
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Figure {
    #[default]
    Board,
    Tree,
    Thermograph,
}

/// The choice of this name, or else the default one.
pub(super) fn choice<T: ValueEnum>(name: &Option<String>, default: &str) -> Result<T> {
    let name = name.as_deref().unwrap_or(default);
    T::from_str(name, true)
        .map_err(|_| Error::invalid(format!("{:?} is no choice here", console::brief(name))))
}

impl Request {
    pub(super) fn session(&self, limits: Limits) -> Result<Session> {
        let setting = Setting {
            rules: self.rules.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            impartial: self.impartial,
            reach: self.reach.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            layout: self
                .layout
                .as_deref()
                .map(|name| Layout::named(name, 0))
                .transpose()?
                .unwrap_or_default(),
            digits: None,
            seed: self.seed,
        };
        Ok(setting.session(false)?.with_limits(limits))
    }

    pub(super) fn analysis(&self, limits: Limits) -> Result<Analysis> {
        let first = choice::<First>(&self.first, "x")?.player();
        let mut analysis =
            Analysis::new(self.session(limits)?, Input::pasted(&self.position), first)?;
        for name in &self.moves {
            analysis.play(name)?;
        }
        Ok(analysis)
    }
}
