//! What is known of a kind: fields, types, scope, patch strategies and list types.
