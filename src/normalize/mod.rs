//! What the server does to an object that it is given.
