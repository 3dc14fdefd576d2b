//! Values and names as they are set in print.

/// A value's signs in LaTeX's math mode, the longest first.
const SIGNS: [(&str, &str); 16] = [
    ("+-", r"{\pm}"),
    ("^^", r"{\Uparrow}"),
    ("vv", r"{\Downarrow}"),
    ("^", r"{\uparrow}"),
    ("v", r"{\downarrow}"),
    ("*", r"{\ast}"),
    ("<", "^{"),
    (">", "}"),
    ("[", "^{["),
    ("]", "]}"),
    ("{", r"\{"),
    ("}", r"\}"),
    ("|-", r"{\mid}{-}"),
    ("|", r"{\mid}"),
    ("Tiny", r"\mathrm{Tiny}"),
    ("Miny", r"\mathrm{Miny}"),
];

/// The same in Unicode.
const SYMBOLS: [(&str, &str); 7] =
    [("+-", "±"), ("^^", "⇑"), ("vv", "⇓"), ("^", "↑"), ("v", "↓"), ("*", "∗"), ("-", "−")];

/// A value's text with arrows and stars.
pub fn unicode(text: &str) -> String {
    let mut is_raised = false;
    let raise = |symbol: char| match (symbol, symbol.to_digit(10)) {
        ('<' | '>', _) => {
            is_raised = symbol == '<';
            None
        }
        (_, Some(digit)) if is_raised => "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize),
        _ => Some(symbol),
    };
    let text: String = text.chars().filter_map(raise).collect();
    SYMBOLS.iter().fold(text, |text, (plain, symbol)| text.replace(plain, symbol))
}

/// A value in LaTeX's math mode; `None` for text that is no value.
pub fn math(mut text: &str) -> Option<String> {
    let mut math = String::new();
    while let Some(first) = text.chars().next() {
        let sign = SIGNS.iter().find(|sign| text.starts_with(sign.0));
        let is_kept = first.is_ascii_digit() || "+-/,()".contains(first);
        let (read, written) =
            sign.copied().or_else(|| is_kept.then(|| (&text[..1], &text[..1])))?;
        (text, math) = (&text[read.len()..], math + written);
    }
    Some(format!("${math}$"))
}

/// Any text in LaTeX's typewriter face, where no character is a command.
pub fn verbatim(text: &str) -> String {
    let symbol = |symbol: char| match symbol {
        '{' | '}' | '^' | '_' | '\\' | '#' | '$' | '%' | '&' | '~' | '`' => {
            format!("\\symbol{{{}}}", u32::from(symbol))
        }
        ' '..='~' => symbol.to_string(),
        _ => symbol.escape_unicode().to_string().replace("\\u{", "U+").replace('}', ""),
    };
    format!("\\texttt{{{}}}", text.chars().map(symbol).collect::<String>())
}
