//! The prediction: what the server would store if Git were applied to the live object.
//!
//! `method` says how Git is applied, `client` or `server` merges it, `rules` does what the server does for single kinds,
//! and `validate` finds what it would refuse. `review` and `blame` then explain the result.

mod blame;
mod client;
mod managers;
mod method;
mod outcome;
mod request;
mod review;
mod rules;
mod server;
mod trail;
mod validate;

pub use blame::{Blame, Cause};
pub use managers::{ARGO_CD, Actor};
use method::Method;
use outcome::Outcome;
pub use request::{Ineffective, Migration, Mode, Prediction, Request, Unmanaged};
pub use validate::{Reason, Rejection};

pub fn predict(request: &Request) -> Prediction {
    let method = Method::of(request);
    let mut outcome = Outcome::of(request, &method);
    outcome.rejection = method.refusal(request).or(outcome.rejection);
    let review::Findings { unmanaged, ineffective, warnings } = review::review(request, &method, &outcome);
    let Outcome { live, predicted, rejection, .. } = outcome;
    Prediction { live, predicted, rejection, unmanaged, ineffective, warnings }
}
