//! Collections in brackets and braces.

use serde_json::Value;

use super::plain::{Context, plain_value};
use super::{END, Output, Scanner, selected};
use crate::lang::Parts;

impl Scanner<'_> {
    /// Its later lines must start to the right of the column `parent`.
    pub(super) fn flow_node<O: Output>(&mut self, parent: usize, parts: &Parts) -> Option<O> {
        match self.peek() {
            b'[' => self.flow_sequence(parent, parts),
            b'{' => self.flow_mapping(parent, parts),
            b'"' | b'\'' => {
                let text = self.quoted(parent, O::IS_BUILT)?;
                Some(O::of(|| text.into()))
            }
            _ => {
                let text = self.plain_start(Context::Flow).filter(|text| !text.ends_with(" -"))?;
                plain_value(text.into())
            }
        }
    }

    fn flow_sequence<O: Output>(&mut self, parent: usize, parts: &Parts) -> Option<O> {
        self.descend()?;
        let mut items = Vec::new();
        self.flow_entries(parent, b']', |scanner| {
            items.extend(scanner.flow_node::<O>(parent, parts)?.into_value());
            Some(())
        })?;
        self.levels_left += 1;
        Some(O::of(|| Value::Array(items)))
    }

    fn flow_mapping<O: Output>(&mut self, parent: usize, parts: &Parts) -> Option<O> {
        let mut map = self.open_map()?;
        self.flow_entries(parent, b'}', |scanner| {
            let key = scanner.key_text(Context::Flow)?;
            scanner.at += 1;
            (scanner.skip_spaces() > 0).then_some(())?;
            match selected::<O>(parts, &key) {
                Some(selected) => map.insert(key, scanner.flow_node(parent, &selected)?),
                None => scanner.flow_node(parent, parts).map(|()| scanner.skip_key(&key)),
            }
        })?;
        self.close_map(map)
    }

    /// Reads from the opening bracket to `closer`, calling `entry` at each entry.
    fn flow_entries(
        &mut self,
        parent: usize,
        closer: u8,
        mut entry: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.at += 1;
        while self.next_in_flow(parent)? != closer {
            entry(self)?;
            match self.next_in_flow(parent)? {
                b',' => self.at += 1,
                other if other == closer => {}
                _ => return None,
            }
        }
        self.at += 1;
        Some(())
    }

    /// Passes white space and comments, and looks at the next byte.
    fn next_in_flow(&mut self, parent: usize) -> Option<u8> {
        if self.is_at_line_end() {
            self.finish_line().filter(|_| self.column > parent)?;
        }
        Some(self.peek()).filter(|&byte| byte != END)
    }
}
