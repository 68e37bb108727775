//! The controls above the tree. They stay hidden until the script fills them with what the rows offer.

use super::markup::Html;

/// The name of a row's data attribute, and that of the filter on it.
const FILTERS: [(&str, &str); 4] =
    [("environment", "Environment"), ("kind", "Kind"), ("sync", "Sync"), ("health", "Health")];
const KEYS: [(&str, &str); 4] = [("/", "search"), ("j k", "next, previous"), ("Enter", "fold"), ("Esc", "show all")];

pub fn draw(html: &mut Html) {
    html.tag("div", "").fixed("id", "toolbar").fixed("role", "search").flag("hidden", true).with(|html| {
        html.tag("div", "controls").with(|html| {
            let search = html.tag("input", "").fixed("id", "search").fixed("type", "search").label("Search");
            search.fixed("placeholder", "Search names, fields, values and files").fixed("autocomplete", "off").void();
            for (data, label) in FILTERS {
                html.tag("select", "").data("filter", data).label(label).with(|html| {
                    html.tag("option", "").fixed("value", "").text(format_args!("{label}: all"));
                });
            }
            html.tag("button", "").fixed("id", "expand").text("Expand");
            html.tag("button", "").fixed("id", "collapse").text("Collapse");
        });
        html.tag("div", "controls").with(|html| {
            html.tag("div", "").fixed("id", "codes").fixed("role", "group").label("Findings").with(|_| {});
            html.tag("output", "").fixed("id", "shown").with(|_| {});
        });
    });
}

/// Below the tree.
pub fn keys(html: &mut Html) {
    html.tag("p", "").fixed("id", "nothing").flag("hidden", true).text("Nothing matches. Esc shows all again.");
    html.tag("p", "").fixed("id", "keys").flag("hidden", true).with(|html| {
        for (key, effect) in KEYS {
            html.tag("kbd", "").text(key);
            html.tag("span", "").text(effect);
        }
    });
}
