//! The prediction: what the server would store if Git were applied to the live object.
