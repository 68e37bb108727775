//! Scalars that follow a `|` or a `>`.

use serde_json::Value;

use super::{END, Output, Scanner, count_leading_spaces, fold, push_line_breaks};

impl<'a> Scanner<'a> {
    pub(super) fn block_scalar<O: Output>(&mut self, parent: usize) -> Option<O> {
        let is_folded = self.peek() == b'>';
        self.at += 1;
        let mut chomping = self.take_if(|byte| matches!(byte, b'+' | b'-'));
        let stated_indent = self.take_if(|byte| matches!(byte, b'1'..=b'9')).map(|digit| usize::from(digit - b'0'));
        chomping = chomping.or_else(|| self.take_if(|byte| matches!(byte, b'+' | b'-')));
        self.is_at_line_end().then_some(())?;
        self.skip_line();
        let indent = match stated_indent {
            Some(more) => parent.checked_sub(1)? + more,
            None => self.first_indent().filter(|&indent| indent >= parent.max(1))?,
        };

        let mut text = String::new();
        let mut previous: Option<&str> = None;
        let trailing_blank_lines = loop {
            let (blank_lines, line) = self.block_line(indent)?;
            let Some(line) = line else { break blank_lines };
            if O::IS_BUILT {
                let is_prose = |line: &str| !line.starts_with([' ', '\t']);
                match previous {
                    None => push_line_breaks(&mut text, blank_lines),
                    Some(previous) if is_folded && is_prose(previous) && is_prose(line) => fold(&mut text, blank_lines),
                    Some(_) => push_line_breaks(&mut text, blank_lines + 1),
                }
                text.push_str(line);
            }
            previous = Some(line);
        };
        previous?;
        match chomping {
            Some(b'+') => push_line_breaks(&mut text, trailing_blank_lines + 1),
            None if O::IS_BUILT => text.push('\n'),
            _ => {}
        }
        self.find_content()?;
        Some(O::of(|| Value::String(text)))
    }

    fn take_if(&mut self, fits: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = Some(self.peek()).filter(|&byte| fits(byte))?;
        self.at += 1;
        Some(byte)
    }

    /// The indentation of the first line that is not empty.
    fn first_indent(&self) -> Option<usize> {
        let empty_lines = self.rest().iter().take_while(|&&byte| byte == b'\n').count();
        let indent = self.rest()[empty_lines..].iter().take_while(|&&byte| byte == b' ').count();
        (!matches!(self.byte_at(self.at + empty_lines + indent), b'\n' | b'\t' | END)).then_some(indent)
    }

    /// The next line without its indentation, unless the scalar has ended, and the blank lines before that.
    fn block_line(&mut self, indent: usize) -> Option<(usize, Option<&'a str>)> {
        let mut blank_lines = 0;
        loop {
            let spaces = count_leading_spaces(self.rest()).min(indent);
            match self.byte_at(self.at + spaces) {
                b'\n' => self.at += spaces + 1,
                END if spaces > 0 => return None,
                _ if spaces < indent => return Some((blank_lines, None)),
                _ => {
                    let start = self.at + spaces;
                    self.skip_line();
                    let line = &self.text[start..self.at];
                    return Some((blank_lines, Some(line.strip_suffix('\n').unwrap_or(line))));
                }
            }
            blank_lines += 1;
        }
    }
}
