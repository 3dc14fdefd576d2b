//! The graph6 format of nauty.
//!
//! It is read here because `petgraph` panics at a faulty line.

use super::{GraphPosition, fault, named};
use crate::{ParsePositionError, Player};

/// Each character holds six bits, and is so much more than their number.
const BIAS: u8 = 63;

/// Reads one graph of at most `most` vertices, which is below 63. Every vertex gets an `o`.
pub fn read_graph6(text: &str, most: usize) -> Result<GraphPosition, ParsePositionError> {
    let other = match text.as_bytes().first() {
        Some(b':' | b';') => Some("sparse6; nauty's copyg -g converts it to graph6"),
        Some(b'&') => Some("digraph6, but the graph must be undirected"),
        _ => super::dot::extent(text).map(|_| "DOT, and not graph6"),
    };
    if let Some(other) = other {
        return fault(0, format!("this is {other}"));
    } else if let Some((at, symbol)) = text.char_indices().find(|c| !('?'..='~').contains(&c.1)) {
        return fault(at, format!("{symbol:?} is not a character of graph6, which has ? to ~"));
    }
    let Some((first, rest)) = text.as_bytes().split_first() else {
        return fault(0, "expected a graph in graph6");
    };
    let count = usize::from(first - BIAS);
    let pairs = count * count.saturating_sub(1) / 2;
    let (length, found) = (1 + pairs.div_ceil(6), text.len());
    // The greatest character starts a longer count.
    if found != length && *first != b'~' {
        let message = format!(
            "the first character says {count} vertices, so graph6 has {length} characters, not {found}"
        );
        return fault(length.min(found), message);
    } else if count > most {
        return fault(0, format!("a graph has at most {most} vertices here"));
    }
    let bit = |at: usize| (rest[at / 6] - BIAS) >> (5 - at % 6) & 1 == 1;
    if (pairs..6 * rest.len()).any(bit) {
        return fault(found - 1, "in graph6, the bits after the last edge are 0");
    }
    let all = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
    let edges = all.enumerate().filter(|pair| bit(pair.0)).map(|pair| pair.1);
    Ok(named::numbered(&vec![Some(Player::Right); count], edges))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_example_in_the_format_s_description_reads() {
        let graph = super::read_graph6("DQc", 5).unwrap();
        assert_eq!(Vec::from_iter(graph.edges()), [(0, 2), (0, 4), (1, 3), (3, 4)]);
    }
}
