//! Search, filters, links, keys and themes, used as a person would.

use serde_json::json;

use super::browser::Browser;
use super::{ROWS, shop, two_environments};

const WEB: &str = "#resource/Deployment.apps/shop/web";

fn focused(browser: &mut Browser) -> String {
    browser.visible(":focus > b").concat()
}

fn is_on_screen(browser: &mut Browser, selector: &str) -> bool {
    let is_topmost = "it.contains(document.elementFromPoint(x + width / 2, y + height / 2))";
    browser.on(selector, &format!("(({{x, y, width, height}}) => {is_topmost})(it.getBoundingClientRect())")) == true
}

#[test]
fn search_finds_names_fields_values_and_files() {
    let Some(mut browser) = Browser::start() else { return };
    let all = browser.open(&shop()).visible(".row > summary > .kind");
    for (words, kinds) in [
        ("database", &["Secret"][..]),
        ("spec.replicas", &["Deployment"]),
        ("WEB:1.5", &["Deployment"]),
        ("web.yaml service", &["Service", "ServiceAccount"]),
        ("(.*", &[]),
    ] {
        assert_eq!(browser.press("/").type_in(words).visible(".row > summary > .kind"), kinds, "{words}");
        assert_eq!(browser.visible("#shown"), [format!("{} of 6 shown", kinds.len())]);
        assert_eq!(browser.visible("#nothing").len(), usize::from(kinds.is_empty()));
        assert_eq!(browser.press("Escape").visible(".row > summary > .kind"), all);
        browser.click("h1");
    }
}

#[test]
fn filters_add_up_and_a_second_click_lifts_one() {
    let Some(mut browser) = Browser::start() else { return };
    assert_eq!(browser.open(&shop()).choose("Kind", "ConfigMap").visible(ROWS), ["shop/flags", "shop/proxy"]);
    assert_eq!(browser.click("#codes [value=create]").visible(ROWS), ["shop/flags"]);
    assert_eq!(browser.choose("Sync", "Synced").visible(ROWS), [""; 0]);
    assert_eq!(browser.click("#codes [value=create]").choose("Kind", "Secret").visible(ROWS), ["shop/database"]);

    browser.open(&two_environments(2).run("diff -o html").stdout).choose("Environment", "prod");
    assert_eq!(browser.visible(".environment > summary > b"), ["prod"]);
    assert_eq!(browser.click("#collapse").visible("ins"), [""; 0]);
    assert_eq!(browser.click("#expand").visible("ins"), ["blue"; 2]);
}

#[test]
fn a_link_unfolds_its_resource_even_where_a_filter_hides_it() {
    let Some(mut browser) = Browser::start() else { return };
    browser.open_at(&shop(), "#resource/Service/shop/web").settle();
    assert_eq!(browser.visible(":target .source"), ["examples/shop/manifests/web.yaml:32"]);
    assert!(is_on_screen(&mut browser, "summary:focus"));

    browser.choose("Kind", "Secret").click(".finding > summary").click(&format!(".finding [href='{WEB}']"));
    assert_eq!(browser.eval("location.hash"), WEB);
    assert!(browser.visible(":target .field code").contains(&"spec.replicas".to_owned()));
    assert_eq!(browser.on(":target .permalink", "it.hash"), WEB);

    // A link from an older report may name what this one lacks.
    assert_eq!(browser.open_at(&shop(), "#resource/gone%").visible(ROWS).len(), 6);
}

#[test]
fn among_5000_changes_one_is_found_by_search_and_by_link() {
    let Some(mut browser) = Browser::start() else { return };
    let page = two_environments(5000).run("diff --env prod -o html").stdout;
    browser.open_at(&page, "#resource/prod/ConfigMap/shop/map-4321").settle();
    assert_eq!(focused(&mut browser), "shop/map-4321");
    assert!(is_on_screen(&mut browser, "summary:focus") && is_on_screen(&mut browser, ":target ins"));
    assert_eq!(browser.press("/").type_in("p-4999").visible(ROWS), ["shop/map-4999"]);
    assert!(is_on_screen(&mut browser, ".row:not([hidden]) > summary"));
    assert_eq!(browser.visible("#shown"), ["1 of 5000 shown"]);
}

#[test]
fn the_keyboard_reaches_and_folds_each_resource() {
    let Some(mut browser) = Browser::start() else { return };
    browser.open(&shop()).press("/").type_in("configmap").press("Enter");
    assert_eq!(focused(&mut browser), "shop/flags");
    assert_eq!(focused(browser.press("j")), "shop/proxy");
    assert_eq!(focused(browser.press("j")), "shop/proxy", "what the search hides is skipped");
    assert_eq!(browser.press("Enter").visible(".diff"), [""; 0]);
    assert_eq!(browser.press("Enter").visible(".diff").len(), 1);
    assert_eq!(focused(browser.press("k")), "shop/flags");
    assert_eq!(browser.press("Tab").press("Enter").eval("location.hash"), "#resource/ConfigMap/shop/flags");
    // In the search box, these keys are letters.
    assert_eq!(browser.press("/").type_in("jk/").on("#search", "it.value"), "jk/");
}

#[test]
fn it_follows_the_systems_theme_and_stays_readable_in_both() {
    /// The lowest WCAG contrast between any text and what lies behind it, and the luminance of the page.
    const MEASURE: &str = "(() => {
        const paint = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
        const luminance = (colours) => {
            for (paint.fillStyle of colours) paint.fillRect(0, 0, 1, 1);
            const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((it) => ((it / 255 + 0.055) / 1.055) ** 2.4);
            return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        };
        const behind = (it) => it ? [...behind(it.parentElement), getComputedStyle(it).backgroundColor] : [];
        const texts = [...document.querySelectorAll('body :not(script)')].filter((it) => it.firstChild?.data?.trim());
        const ratios = texts.map((it) => luminance([getComputedStyle(it).color]) / luminance(behind(it)));
        return [Math.min(...ratios.map((it) => Math.max(it, 1 / it))), luminance(behind(document.body))];
    })()";
    let Some(mut browser) = Browser::start() else { return };
    let is_dark = |browser: &mut Browser| {
        let [contrast, page]: [f64; 2] = serde_json::from_value(browser.settle().eval(MEASURE)).unwrap();
        assert!(contrast >= 4.5, "a contrast of {contrast}");
        page < 0.5
    };
    assert!(!is_dark(browser.prefer("light").open(&shop())));
    assert!(is_dark(browser.prefer("dark")));
    assert_eq!(browser.visible("#theme"), ["Light mode"]);
    assert!(!is_dark(browser.click("#theme")));
    assert!(is_dark(browser.click("#theme")));
}

#[test]
fn the_sides_of_a_diff_stand_beside_each_other_and_on_a_phone_above() {
    let Some(mut browser) = Browser::start() else { return };
    let placement = "((old, next) => [next.left >= old.right, next.top >= old.bottom])\
                     (it.getBoundingClientRect(), it.nextElementSibling.getBoundingClientRect())";
    assert_eq!(browser.open(&shop()).on("del:has(+ ins)", placement), json!([true, false]));
    assert_eq!(browser.resize(360, 740).on("del:has(+ ins)", placement), json!([false, true]));
}

#[test]
fn without_scripts_it_is_whole_and_shows_no_dead_control() {
    let Some(mut browser) = Browser::start() else { return };
    assert_eq!(browser.disable_scripts().open(&shop()).visible(ROWS).len(), 6);
    assert!(browser.visible("ins").contains(&"web:1.5".to_owned()));
    assert_eq!(browser.visible("button, input, select, kbd"), [""; 0]);
}
