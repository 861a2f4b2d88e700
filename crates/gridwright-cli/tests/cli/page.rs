//! `export -o game.html`, round a stand-in for the player. `.ci/web` plays the real one.

use serde_json::{Value, json};

use crate::workshop::{Run, Workshop};

const PLAYER: &str = concat!("<head><!--pack for gridwright ", env!("CARGO_PKG_VERSION"), "--></head>");

fn with_pack() -> Workshop {
    let shop = Workshop::new();
    shop.write("player.html", PLAYER);
    shop.write("halls/2.toml", "game = 'dungeon'\nname = 'Short'\nmap = '@.$'");
    shop.write("halls/10.toml", "game = 'dungeon'\nsolution = 'e w e e e'\nmap = '@..$'");
    shop
}

fn export(shop: &Workshop, arguments: &str) -> Run {
    shop.command(&format!("export {arguments}")).env("GRIDWRIGHT_PLAYER", "player.html").output().unwrap().into()
}

/// The data in game.html, up to where a browser would end it.
fn pack(shop: &Workshop) -> Value {
    let page = shop.read("game.html");
    serde_json::from_str(page.split_once("id=\"pack\">").unwrap().1.split_once("</script").unwrap().0).unwrap()
}

#[test]
fn a_folder_becomes_a_page_in_order_with_names_and_par() {
    let shop = with_pack();
    export(&shop, "halls/ -o game.html").exits(0).prints("with 2 levels");
    let found = pack(&shop);
    let levels = found["levels"].as_array().unwrap().iter().map(|level| json!([level["name"], level["par"]["moves"]]));
    assert_eq!(Value::from_iter(levels), json!([["Short", 2], ["10", 5]]));
    assert_eq!(found["levels"][0]["isParProved"], true);
    assert_eq!(json!([found["title"], found["hints"]]), json!(["halls", true]));

    export(&shop, "halls/2.toml --no-hints -o game.html").exits(0);
    assert_eq!(json!([pack(&shop)["title"], pack(&shop)["hints"]]), json!(["Short", false]));
}

#[test]
fn a_levels_text_stays_text() {
    let (shop, name) = (with_pack(), "</script></title><!--<b>&amp;");
    shop.write("odd.toml", format!("game = 'dungeon'\nname = '{name}'\nmap = '@$'"));
    export(&shop, "odd.toml -o game.html").exits(0);
    assert_eq!(pack(&shop)["levels"][0]["name"], name);
    assert!(shop.read("game.html").contains("<title>&lt;/script>&lt;/title>&lt;!--&lt;b>&amp;amp;</title>"));
}

#[test]
fn the_designer_hears_of_levels_that_are_stale_unwinnable_or_unreadable() {
    let shop = with_pack();
    shop.write("halls/3.toml", "game = 'dungeon'\nmap = '@#$'").write("halls/4.toml", "game = 'dungeon'\nmap = '@?$'");
    shop.write("halls/5.toml", "game = 'dungeon'\nsolution = 'e'\nmap = '@...$'");
    let run = export(&shop, "halls -o game.html").exits(2).prints("with 4 levels").complains("4.toml");
    run.complains("3.toml: It is proved that this level cannot be won")
        .complains("5.toml: The stored solution does not");
    let levels = &pack(&shop)["levels"];
    assert_eq!(json!([levels[1]["par"], levels[2]["par"]["moves"]]), json!([null, 4]));
}

#[test]
fn without_this_releases_player_the_command_that_builds_it_is_named() {
    let shop = with_pack();
    export(&shop, "halls -o player.html").exits(2).complains("would write over");
    shop.write("player.html", "<!--pack for gridwright 0.0.1-->");
    export(&shop, "halls -o game.html").exits(2).complains("not the web player of").complains("Run `web/build`");
    std::fs::remove_file(shop.path("player.html")).unwrap();
    export(&shop, "halls -o game.html").exits(2).complains("has not been built").complains("Run `web/build`");
    assert_eq!(shop.list(""), ["halls"]);
}

#[test]
fn a_page_and_its_flags_belong_together() {
    let shop = with_pack();
    export(&shop, "halls/2.toml --no-hints -o a.png").exits(0).complains("--no-hints");
    shop.run("make dungeon -o game.html").exits(2).complains("only `export` writes a web page");
}
