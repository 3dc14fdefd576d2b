//! Graphviz's DOT language.
//!
//! It is read here because the parser behind `petgraph` is under the GPL, and `graphviz-rust`
//! refuses valid files, such as those with an edge to `{a b}`.

use std::collections::HashMap;
use std::fmt;

use super::tokens::{Token, Tokens, is_bare};
use super::{GraphPosition, Vertex, fault};
use crate::{ParsePositionError, Player, text};

type Result<T> = std::result::Result<T, ParsePositionError>;

/// How deep subgraphs may nest.
const MAX_DEPTH: usize = 64;

pub(super) fn read(text: &str) -> Result<GraphPosition> {
    let mut parser = Parser::new(text);
    parser.graph()?;
    match parser.tokens.next()? {
        (Token::End, _) => Ok(GraphPosition::new(parser.vertices, parser.edges)),
        (_, at) => fault(at, "expected nothing after the graph"),
    }
}

pub(super) fn extent(text: &str) -> Option<usize> {
    let mut parser = Parser::new(text);
    let starts = matches!(parser.peek(), Ok(Token::Sign("strict" | "graph" | "digraph")));
    starts.then(|| parser.graph().map_or(text.len(), |()| parser.tokens.offset))
}

pub(super) fn write(graph: &GraphPosition, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let name = |vertex: usize| match graph.name(vertex) {
        name if is_bare(name) => name.to_owned(),
        name if name.ends_with('\\') && !name.contains(['<', '>']) => format!("<{name}>"),
        name => format!("\"{}\"", name.replace('"', "\\\"")),
    };
    let vertices = (0..graph.vertices()).map(|vertex| match graph.stone(vertex) {
        Some(stone) => format!("{} [stone={stone}]", name(vertex)),
        None => name(vertex),
    });
    let edges = graph.edges().map(|(a, b)| format!("{} -- {}", name(a), name(b)));
    write!(f, "graph {{ {} }}", vertices.chain(edges).collect::<Vec<_>>().join("; "))
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    vertices: Vec<Vertex>,
    numbers: HashMap<String, usize>,
    edges: Vec<(usize, usize)>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Parser<'a> {
        Parser {
            tokens: Tokens::new(text),
            vertices: vec![],
            numbers: HashMap::new(),
            edges: vec![],
        }
    }

    fn peek(&self) -> Result<Token> {
        Ok(self.tokens.clone().next()?.0)
    }

    fn take(&mut self, sign: &'static str) -> Result<bool> {
        let mut after = self.tokens.clone();
        match after.next()? {
            (Token::Sign("->" | "digraph"), at) => {
                fault(at, "the graph must be undirected: write graph { a -- b }")
            }
            (token, _) if token == Token::Sign(sign) => {
                self.tokens = after;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn expect(&mut self, sign: &'static str) -> Result<()> {
        if self.take(sign)? {
            Ok(())
        } else {
            fault(self.tokens.next()?.1, format!("expected '{sign}'"))
        }
    }

    /// A name or a value, and where it starts.
    fn id(&mut self) -> Result<(String, usize)> {
        let (mut joined, mut start) = (String::new(), None);
        loop {
            match self.tokens.next()? {
                (Token::Id(piece), at) => {
                    joined.push_str(&piece);
                    let start = *start.get_or_insert(at);
                    if !self.take("+")? {
                        return Ok((joined, start));
                    }
                }
                (Token::End, at) => return fault(at, "the graph ends without its '}'"),
                (_, at) => return fault(at, "expected a name"),
            }
        }
    }

    fn graph(&mut self) -> Result<()> {
        self.take("strict")?;
        self.expect("graph")?;
        self.block(None, 0).map(drop)
    }

    /// An optional name, and statements in braces. Gives the vertices that they mention. New
    /// vertices get `stone`, until a `node` statement says otherwise.
    fn block(&mut self, mut stone: Option<Player>, depth: usize) -> Result<Vec<usize>> {
        if depth > MAX_DEPTH {
            return fault(self.tokens.offset, format!("subgraphs nest at most {MAX_DEPTH} deep"));
        }
        if let Token::Id(_) = self.peek()? {
            self.id()?;
        }
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.take("}")? {
            if self.take("node")? {
                stone = self.attributes()?.unwrap_or(stone);
            } else if self.take("edge")? || self.take("graph")? {
                self.attributes()?;
            } else if !self.take(";")? && !self.setting()? {
                self.chain(stone, depth, &mut members)?;
            }
        }
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    /// Skips a `name = value`, if one comes next.
    fn setting(&mut self) -> Result<bool> {
        let before = self.tokens.clone();
        if self.id().is_ok() && self.take("=")? {
            return self.id().map(|_| true);
        }
        self.tokens = before;
        Ok(false)
    }

    /// Vertices with their attributes, or a chain of edges.
    fn chain(
        &mut self,
        stone: Option<Player>,
        depth: usize,
        members: &mut Vec<usize>,
    ) -> Result<()> {
        let (mut last, mut is_edge) = (self.ends(stone, depth)?, false);
        members.extend(&last);
        while self.take("--")? {
            let next = self.ends(stone, depth)?;
            if self.edges.len() + last.len().saturating_mul(next.len()) > GraphPosition::MAX_EDGES {
                let message = format!("a graph has at most {} edges", GraphPosition::MAX_EDGES);
                return fault(self.tokens.offset, message);
            }
            self.edges.extend(last.iter().flat_map(|&a| next.iter().map(move |&b| (a, b))));
            members.extend(&next);
            (last, is_edge) = (next, true);
        }
        let at = self.tokens.clone().next()?.1;
        match self.attributes()? {
            Some(_) if is_edge => return fault(at, "a stone stands on a vertex, not on an edge"),
            Some(stone) => last.iter().for_each(|&vertex| self.vertices[vertex].stone = stone),
            None => {}
        }
        Ok(())
    }

    /// A subgraph, or vertices between commas.
    fn ends(&mut self, stone: Option<Player>, depth: usize) -> Result<Vec<usize>> {
        if self.take("subgraph")? || self.peek()? == Token::Sign("{") {
            return self.block(stone, depth + 1);
        }
        let mut ends = Vec::new();
        while ends.is_empty() || self.take(",")? {
            let (name, _) = self.id()?;
            // A port only says where an edge is drawn.
            while self.take(":")? {
                self.id()?;
            }
            ends.push(*self.numbers.entry(name).or_insert_with_key(|name| {
                self.vertices.push(Vertex { name: name.clone(), stone });
                self.vertices.len() - 1
            }));
        }
        Ok(ends)
    }

    /// Any number of attribute lists. Gives what they say of the stone, if anything.
    fn attributes(&mut self) -> Result<Option<Option<Player>>> {
        let mut stone = None;
        while self.take("[")? {
            while !self.take("]")? {
                let (name, _) = self.id()?;
                self.expect("=")?;
                let (value, at) = self.id()?;
                if name.eq_ignore_ascii_case("stone") {
                    let cell = value.parse().ok().and_then(text::cell);
                    stone = cell.or(value.is_empty().then_some(None));
                    if stone.is_none() {
                        return fault(at, format!("a stone is x or o, not {value:?}"));
                    }
                }
                let _ = self.take(",")? || self.take(";")?;
            }
        }
        Ok(stone)
    }
}
