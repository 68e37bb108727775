//! The prediction: what the server would store if Git were applied to the live object.
//!
//! `method` says how Git is applied, `client` or `server` merges it, `rules` does what the server does for single kinds,
//! and `validate` finds what it would refuse. `review` and `blame` then explain the result.

mod applied;
mod blame;
mod client;
mod managers;
pub mod merges;
mod method;
mod patch;
mod record;
mod request;
mod review;
mod rules;
mod server;
mod trail;
pub mod unchanged;
mod validate;

use applied::Applied;
pub use blame::{Blame, Cause};
pub use managers::{ARGO_CD, Actor};
use method::Method;
pub use record::{HandEdits, Record, creator, hand_edits};
pub use request::{ApplyOptions, Ineffective, LastManifest, Migration, Mode, Prediction, Request, Unmanaged};
pub use server::conflicts;
pub use validate::{FORCE_HINT, Reason, RejectedBy, Rejection, Schedule, wrong_type};

use crate::object::{Code, Object, Release};

pub fn predict(request: &Request) -> Prediction {
    let method = Method::of(request);
    let mut applied = Applied::of(request, &method);
    let (mut refusal, registry) = (method.refusal(request), request.registry);
    let may_be_newer = || registry.may_have_more_fields(request.git.group(), request.git.kind());
    let newer = refusal.take_if(|refusal| refusal.reason == Reason::UnknownField && may_be_newer());
    applied.rejection = refusal.or(applied.rejection);
    let review::Review { unmanaged, ineffective, mut warnings } = review::review(request, &method, &applied);
    warnings.extend(newer.map(|Rejection { message, .. }| {
        let (release, own) = (registry.release(), Release::KUBERNETES);
        Code::FieldMayBeNewer.warn(format!(
            "in Kubernetes {own}, {message} (the cluster's {release} may have it; a snapshot would show that)"
        ))
    }));
    let Applied { live, predicted, rejection, .. } = applied;
    Prediction { live, predicted, rejection, unmanaged, ineffective, warnings }
}
