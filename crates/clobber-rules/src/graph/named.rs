//! Graphs by name, such as `cycle(xoxoo)` and `torus(4x4)`.

use super::{GraphPosition, Vertex, fault};
use crate::{Layout, ParsePositionError, Position};

type Result<T> = std::result::Result<T, ParsePositionError>;

const NAMES: [&str; 8] =
    ["path", "cycle", "star", "complete", "bipartite", "grid", "cylinder", "torus"];

/// The name with which `text` starts, and the offset just past its opening parenthesis.
fn opening(text: &str) -> Option<(&str, usize)> {
    // Each term of a long sum asks, so this must not look far ahead.
    let start = text.trim_start();
    let name = NAMES.into_iter().find(|&name| start.starts_with(name))?;
    let inside = start[name.len()..].trim_start().strip_prefix('(')?;
    Some((name, text.len() - inside.len()))
}

pub(super) fn extent(text: &str) -> Option<usize> {
    opening(text)?;
    let mut depth = 0;
    let close = text.find(|symbol| {
        depth += i64::from(symbol == '(') - i64::from(symbol == ')');
        symbol == ')' && depth == 0
    });
    Some(close.map_or(text.len(), |close| close + 1))
}

/// `None` if the text does not start with a graph's name.
pub(super) fn read(text: &str, layout: Layout) -> Option<Result<GraphPosition>> {
    let (name, start) = opening(text)?;
    let Some(inside) = text[start..].trim_end().strip_suffix(')') else {
        return Some(fault(text.trim_end().len(), "expected ')' at the end"));
    };
    let part = |text: &str, offset: usize| {
        Position::parse(text, layout).map_err(|error| error.shifted(offset))
    };
    let parts = match (name, inside.split_once(',')) {
        ("bipartite", Some((first, second))) => {
            [part(first, start), part(second, start + first.len() + 1)].into_iter().collect()
        }
        ("bipartite", None) => fault(start, "give two groups, as in bipartite(xx,ooo)"),
        _ => part(inside, start).map(|position| vec![position]),
    };
    Some(parts.and_then(|parts| build(name, &parts, start)))
}

fn build(name: &str, parts: &[Position], start: usize) -> Result<GraphPosition> {
    let mut graph = if matches!(name, "grid" | "cylinder" | "torus") {
        surface(&parts[0], name != "grid", name == "torus")
    } else if parts.iter().any(|part| part.rows() > 1) {
        return fault(start, format!("{name} takes its stones in one row"));
    } else {
        let stones = parts.iter().flat_map(Position::cells).enumerate();
        let vertices: Vec<_> =
            stones.map(|(at, &stone)| Vertex { name: at.to_string(), stone }).collect();
        let (count, first) = (vertices.len(), parts[0].columns());
        let later = |a: usize| match name {
            "path" | "cycle" => a + 1..count.min(a + 2),
            "star" => {
                if a == 0 {
                    1..count
                } else {
                    0..0
                }
            }
            "bipartite" => {
                if a < first {
                    first..count
                } else {
                    0..0
                }
            }
            _ => a + 1..count,
        };
        if (0..count).map(|a| later(a).len()).sum::<usize>() > GraphPosition::MAX_EDGES {
            return fault(start, format!("a graph has at most {} edges", GraphPosition::MAX_EDGES));
        }
        let edges = (0..count).flat_map(|a| later(a).map(move |b| (a, b)));
        GraphPosition::new(vertices, edges.chain((name == "cycle").then_some((0, count - 1))))
    };
    let parts: Vec<String> = parts.iter().map(Position::to_string).collect();
    graph.title = Some(format!("{name}({})", parts.join(",")));
    Ok(graph)
}

fn surface(position: &Position, joins_files: bool, joins_ranks: bool) -> GraphPosition {
    let (rows, columns) = (position.rows(), position.columns());
    let cells = position.cells().iter().enumerate();
    let vertices =
        cells.map(|(site, &stone)| Vertex { name: position.square(site).to_string(), stone });
    let edges = (0..rows * columns).flat_map(|site| {
        let (row, column) = position.cell(site);
        let across =
            (joins_files || column + 1 < columns).then_some(row * columns + (column + 1) % columns);
        let down = (joins_ranks || row + 1 < rows).then_some((row + 1) % rows * columns + column);
        across.into_iter().chain(down).map(move |to| (site, to))
    });
    GraphPosition::new(vertices.collect(), edges)
}

/// The title of a named graph with its colours swapped.
pub(super) fn swap_colours(title: &str) -> String {
    let (name, stones) = title.split_at(title.find('(').unwrap_or(0));
    let swap = |symbol| match symbol {
        'x' => 'o',
        'o' => 'x',
        other => other,
    };
    name.chars().chain(stones.chars().map(swap)).collect()
}
