//! Which unit of the base is which of the head.

use std::collections::BTreeMap;

use super::Unit;
use crate::cluster::Dumps;

/// Each unit before and after, in the order of their names.
///
/// Units of one name in different clusters are different units. But one that is gone from a cluster and new in another
/// has moved.
pub fn counterparts<'a>(base: &'a [Unit], head: &'a [Unit], dumps: &Dumps) -> Vec<[Option<&'a Unit>; 2]> {
    let mut by_name = BTreeMap::<_, BTreeMap<&str, [Option<&Unit>; 2]>>::new();
    for (side, units) in [base, head].into_iter().enumerate() {
        for unit in units.iter().filter(|unit| !unit.is_removed) {
            let name =
                unit.definition.as_ref().map(|it| (&it.id.name, &it.id.namespace, &it.id.kind, it.is_failed_set));
            by_name.entry(name).or_default().entry(dumps.server_of(&unit.destination)).or_default()[side] = Some(unit);
        }
    }
    let with_moves = |by_cluster: BTreeMap<_, [Option<&'a Unit>; 2]>| {
        let (mut matched, lone): (Vec<_>, Vec<_>) =
            by_cluster.into_values().partition(|[old, new]| old.is_some() && new.is_some());
        match lone[..] {
            [[old @ Some(_), None], [None, new]] | [[None, new], [old @ Some(_), None]] => matched.push([old, new]),
            _ => matched.extend(lone),
        }
        matched
    };
    by_name.into_values().flat_map(with_moves).collect()
}
