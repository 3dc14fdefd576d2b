//! The positions of a table.

use std::sync::mpsc::Receiver;

use clobber_study::{Family, all_positions};
use clobber_values::Store;

use super::located;
use crate::args::{TableArguments, unshielded};
use crate::console;
use crate::failure::Failure;
use crate::input::Input;
use crate::schedule;
use crate::variant::Variant;

pub(super) struct Item {
    /// What a checkpoint calls it.
    pub(super) name: String,
    pub(super) input: Input,
    /// Its place in a family.
    pub(super) n: Option<u32>,
}

/// Items with their labels, in order.
pub(super) type Queue = Receiver<(String, Item)>;

fn item(text: String) -> Item {
    Item { input: Input::argument(&text), name: text, n: None }
}

/// Every item. Another thread lists them, a little ahead.
pub(super) fn list(arguments: &TableArguments) -> Result<Queue, Failure> {
    let TableArguments { boards, family, n, all, margin, setting, .. } = arguments;
    let variant = Variant::new(setting, *margin)?;
    let mut listed: Vec<Item> = Vec::new();
    listed.extend(
        boards
            .iter()
            .flat_map(|boards| boards.sizes())
            .map(|(rows, columns)| item(format!("{rows}x{columns}"))),
    );
    if let (Some(pattern), Some(range)) = (family.as_deref().map(unshielded), n) {
        for n in range.clone() {
            let text =
                Family::new(pattern).text(n).map_err(|error| located(pattern, error.into()))?;
            listed.push(Item { name: format!("n-{n}"), n: Some(n), ..item(text) });
        }
        // A pattern that is at fault is so at one end of its range, as a rule.
        for Item { input, .. } in listed.first().into_iter().chain(listed.last()) {
            variant
                .read(input, setting.layout(), &mut Store::new())
                .map_err(|failure| located(&input.text, failure))?;
        }
    }
    let (rules, all) = (variant.movement(), *all);
    schedule::ahead(move |send| {
        let small = all.into_iter().flat_map(|(rows, columns)| all_positions(rows, columns, rules));
        let mut items = listed.into_iter().chain(small.map(|position| item(position.to_string())));
        items.all(|item| send(console::brief(&item.input.text), item));
    })
}
