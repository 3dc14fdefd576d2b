//! Figures for papers: positions, game trees, thermographs and censuses, as SVG and TikZ.
//!
//! Nothing in a figure is told by colour alone.
//!
//! ```
//! use clobber_draw::Diagram;
//! use clobber_study::{Position, Rules, Workbench};
//!
//! let position: Position = "xxo.|...x|xo.o".parse()?;
//! let mut workbench = Workbench::new(Rules::CLOBBER);
//! let components = workbench.components(&position)?;
//! let picture = Diagram::new(&position).with_components(components).draw(workbench.store())?;
//! assert!(picture.to_svg().starts_with("<svg") && picture.to_tikz().contains(r"\uparrow"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod chart;
mod diagram;
mod outline;
mod panels;
mod picture;
mod placing;
mod svg;
mod thermograph;
mod tikz;
mod tiling;
mod tree;
mod typeset;

pub use diagram::Diagram;
pub use picture::Picture;

/// Shared with the `clobber` library. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::book::{Branch, book_picture};
    pub use crate::panels::{Panel, side_by_side};
    pub use crate::placing::places;
    pub use crate::svg::svg_lines;
    pub use crate::tikz::{latex_lines, tikz_lines};
    pub use crate::tiling::cell_centre;
    pub use crate::typeset::{math, unicode, verbatim};
}
