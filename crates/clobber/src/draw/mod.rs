//! Figures for papers: positions, game trees, thermographs and censuses.
//!
//! ```
//! use clobber::draw::DrawOptions;
//!
//! let mut options = DrawOptions::default();
//! options.components = true;
//! let report = clobber::Session::default().draw("xxo.x|o...o", &options)?;
//! assert!(report.picture.unwrap().starts_with("<svg"));
//! # Ok::<(), clobber::Error>(())
//! ```

use std::path::Path;

use clobber_draw::internal::{latex_lines, svg_lines, tikz_lines};
use clobber_draw::{Diagram, Picture};
use clobber_solver::internal::{AnyPosition, any_search};
use clobber_study::internal::components_of;
use clobber_values::{Limits, Notation, Play, Player, Position};
use serde::{Deserialize, Serialize};

use crate::census::CensusRequest;
use crate::error::IntoError;
use crate::report::filled;
use crate::session::Work;
use crate::solve::players;
use crate::{Error, Input, Result, Session};

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// The stones.
    #[default]
    Board,
    /// The tree of the canonical form.
    Tree,
    /// The thermograph.
    Thermograph,
    /// The outcomes, values and weights of the positions that fit the board's size.
    Census,
    /// How the board falls apart in so many games of random moves.
    Games(u64),
}

/// The language of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PictureFormat {
    /// SVG.
    #[default]
    Svg,
    /// A `tikzpicture`, to `\input`.
    Tikz,
    /// The same as a whole document, for `pdflatex`.
    Latex,
}

impl PictureFormat {
    /// The format that the name of a file asks for: TikZ for `.tex` and `.tikz`, and otherwise SVG.
    pub fn of_path(path: &Path) -> Result<PictureFormat> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
            "tex" | "tikz" => Ok(PictureFormat::Tikz),
            other @ ("png" | "pdf" | "jpg" | "jpeg" | "eps") => {
                Err(Error::invalid(format!("draw writes svg, tikz or latex, and no {other}")))
            }
            _ => Ok(PictureFormat::Svg),
        }
    }

    fn write(self, picture: &Picture, limits: &Limits) -> Result<String> {
        let lines: &mut dyn Iterator<Item = String> = match self {
            PictureFormat::Svg => &mut svg_lines(picture),
            PictureFormat::Tikz => &mut tikz_lines(picture),
            PictureFormat::Latex => &mut latex_lines(picture),
        };
        lines.map(|line| Ok(limits.check().map(|()| line)?)).collect()
    }
}

/// What to draw. The default is the bare stones with the names of their squares, as SVG.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawOptions {
    /// What the picture shows.
    pub figure: Figure,
    /// Its language.
    pub format: PictureFormat,
    /// On a board: whether to outline the components, and list their values and atomic weights.
    pub components: bool,
    /// On a board: whether to draw the winning moves as arrows.
    pub moves: bool,
    /// On a board: whether to leave out the names of files, ranks and vertices.
    pub bare: bool,
    /// The only player whose moves are drawn; or in games, who starts.
    pub first: Option<Player>,
    /// In a census: as [`CensusRequest::sample`].
    pub sample: Option<u64>,
    /// In a census: as [`CensusRequest::stones`].
    pub stones: Option<usize>,
}

/// A picture.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct DrawReport {
    /// The position that it is of.
    pub position: Option<String>,
    /// Its language.
    pub format: PictureFormat,
    /// Its text.
    pub picture: Option<String>,
}

crate::report::report!(DrawReport);

impl Session {
    /// Draws a position, its value or a census.
    pub fn draw(&mut self, input: impl Into<Input>, options: &DrawOptions) -> Result<DrawReport> {
        self.begin(Work::Values);
        filled(DrawReport { format: options.format, ..DrawReport::default() }, |report| {
            let position = self.parse(&input.into())?;
            report.position = Some(position.format(self.cache().store(), Notation::Standard)?);
            let text = self.picture_text(&position, options, Vec::new());
            report.picture = Some(text.map_err(|error| error.advising("try a smaller position"))?);
            Ok(())
        })
    }

    /// The picture for the question that has begun. A board also shows the moves of `arrows`.
    pub(crate) fn picture_text(
        &mut self,
        position: &AnyPosition,
        options: &DrawOptions,
        arrows: Vec<(Player, Vec<Play>)>,
    ) -> Result<String> {
        let picture = self.picture(position, options, arrows)?;
        options.format.write(&picture, self.cache().store().limits())
    }

    fn picture(
        &mut self,
        position: &AnyPosition,
        options: &DrawOptions,
        arrows: Vec<(Player, Vec<Play>)>,
    ) -> Result<Picture> {
        let (rules, seed, sum) = (self.rules(), self.settings.seed, position.sum());
        if options.figure != Figure::Board {
            rules.normal_play()?;
        }
        let board = || -> Result<&Position> {
            position.board().ok_or_else(|| Error::invalid("a census takes one board, such as 3x3"))
        };
        let workbench = &mut self.cache().workbench;
        Ok(match options.figure {
            Figure::Board => {
                let diagram = self.diagram(position, options, arrows)?;
                diagram.draw(self.cache().store())?
            }
            Figure::Tree => {
                workbench.value(sum).and_then(|value| Picture::tree(workbench.store(), value))?
            }
            Figure::Thermograph => workbench
                .value(sum)
                .and_then(|value| Picture::thermograph(workbench.store(), value))?,
            Figure::Census => {
                let (size, &DrawOptions { sample, stones, .. }) =
                    ((board()?.rows(), board()?.columns()), options);
                let (population, _) =
                    CensusRequest { sample, stones, ..CensusRequest::new(size.0, size.1) }
                        .population(seed)?;
                let census = workbench.census(size.0, size.1, population)?;
                Picture::census(workbench.store(), &census)?
            }
            Figure::Games(games) => Picture::games(&workbench.games(
                board()?,
                options.first.unwrap_or(Player::Left),
                games,
                seed,
            )?),
        })
    }

    fn diagram(
        &mut self,
        position: &AnyPosition,
        options: &DrawOptions,
        mut arrows: Vec<(Player, Vec<Play>)>,
    ) -> Result<Diagram> {
        let (rules, workbench) = (self.rules(), &mut self.cache().workbench);
        let mut diagram = match position {
            AnyPosition::Sum(sum) => Diagram::new(sum),
            AnyPosition::Towers(towers) => Diagram::of_towers(towers),
        };
        if options.components {
            diagram = diagram.with_components(match rules.normal_play() {
                Ok(_) => workbench.components(position.sum())?,
                Err(_) => components_of(&position.sum(), rules.movement()),
            });
        }
        if options.moves {
            let mut search =
                any_search(workbench.solver(), rules, position).map_err(IntoError::into_error)?;
            for player in players(options.first) {
                arrows.push((player, search.winning_moves(player)?));
            }
        }
        for (player, moves) in arrows {
            diagram = diagram.with_moves(player, moves);
        }
        Ok(if options.bare { diagram.without_names() } else { diagram })
    }
}
