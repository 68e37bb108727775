//! Two objects into changes and a JSON Patch.
