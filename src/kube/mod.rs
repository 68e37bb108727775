//! One object and the API server: its schema, who owns its fields, its defaults, and what an apply makes of it.

pub mod apply;
pub mod fieldset;
pub mod normalize;
pub mod schema;
