//! Where a walk stands. It lives on the stack, and becomes a [`FieldPath`] only when there is something to report.

use crate::object::{FieldPath, ItemKey, Step};

#[derive(Clone, Copy)]
pub enum Trail<'a> {
    Root,
    Field(&'a Self, &'a str),
    Item { list: &'a Self, index: usize, key: &'a ItemKey },
}

impl<'a> Trail<'a> {
    pub fn field(&'a self, name: &'a str) -> Self {
        Self::Field(self, name)
    }

    pub fn item(&'a self, index: usize, key: &'a ItemKey) -> Self {
        Self::Item { list: self, index, key }
    }

    pub fn path(&self) -> FieldPath {
        let (mut path, step) = match *self {
            Self::Root => return FieldPath::default(),
            Self::Field(parent, name) => (parent.path(), Step::Field(name.to_owned())),
            Self::Item { list, index, key } => (list.path(), Step::Item { index, key: key.clone() }),
        };
        path.push(step);
        path
    }
}
