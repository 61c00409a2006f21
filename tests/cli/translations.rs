//! A program's catalogues: the translations that they give, and what can be wrong with them.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::*;

pub fn sample() -> Book {
    Book::copy_of(Path::new(REPOSITORY).join("tests/formats/1-sources"))
}

/// A book of one entry, and one German catalogue of these pairs.
fn german(front_matter: &str, pairs: &[(&str, &str)]) -> Book {
    let item =
        |(id, text): &(&str, &str)| format!("msgid {}\nmsgstr {}\n\n", json!(id), json!(text));
    Book::with(front_matter)
        .file("fixbook.toml", "[products.kiln]\nsources = '../de.po'")
        .file("../de.po", String::from_iter(pairs.iter().map(item)))
}

#[test]
fn a_translation_matches_with_its_values_and_a_sibling_does_not() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../translations.json")).unwrap();
    let book = sample();
    assert_eq!(book.faults(), [""; 0]);
    book.site();
    let mut arguments = vec!["lookup".to_owned(), "--json".to_owned()];
    for (number, case) in cases.iter().enumerate() {
        book.write(&format!("{number}.log"), text(&case["paste"]));
        arguments.push(format!("--file={number}.log"));
    }
    // The second is from the cache. The last was published by an earlier release.
    for source in ["--root=.", "--root=.", "--site=public", "--site=published"] {
        let arguments = Vec::from_iter(arguments.iter().map(|it| &**it).chain([source]));
        let answers = book.run(&arguments).json_lines();
        assert_eq!(answers.len(), cases.len());
        for (case, answer) in cases.iter().zip(answers) {
            let essence = |it: &Value| ["id", "language", "values"].map(|key| it[key].clone());
            assert_eq!(essence(&answer["matches"][0]), essence(case), "{}", case["about"]);
        }
    }
}

#[test]
fn the_card_stays_in_english_and_says_that_the_paste_is_a_translation() {
    sample()
        .pipe(&["lookup"], "fatal : impossible de poser le pot « vase » sur l'étagère « s2 »")
        .status(0)
        .says("A pot cannot be moved")
        .says("Yours is a translation (fr) of the entry's message.")
        .says("kiln clear s2 && kiln move vase");
}

#[test]
fn the_site_has_nothing_else_of_the_sources_and_only_the_chosen_languages() {
    let book = sample();
    book.write(
        "fixbook.toml",
        "[products.kiln]\nsources = ['po', 'src']\nlanguages = ['de', 'it']",
    );
    assert_eq!(book.faults(), ["fixbook.toml:3 warning sources"]);
    let site = String::from_iter(book.site().values().map(|it| String::from_utf8_lossy(it)));
    assert_has(&site, "Regal");
    for private in ["Deckel", "the lid", "étagère", "kiln.c", "de.po", "stray \""] {
        assert!(!site.contains(private), "{private}");
    }
}

#[test]
fn every_dialect_of_format_puts_values_in_their_places() {
    for (id, translation) in [
        ("cannot stack %.*s onto %-8s today", "Auf %3$s passt %2$.*1$s heute nicht"),
        ("cannot stack {} onto {} today", "Auf {1} passt {0} heute nicht"),
        ("cannot stack {top!r} onto {pile.name} today", "Auf {pile.name} passt {top} heute nicht"),
        ("cannot stack %(top)s onto %(pile)s today", "Auf %(pile)s passt %(top)s heute nicht"),
        ("cannot stack $top onto ${pile} today", "Auf $pile passt ${top} heute nicht"),
        ("Cannot stack \"%1\" onto \"%2\" today.", "Auf %2 passt %1 heute nicht"),
    ] {
        let book = german("errors: cannot stack <a> onto <b> today", &[(id, translation)]);
        let values = &book.look_up("Auf b1 passt a1 heute nicht")["matches"][0]["values"];
        assert_eq!(*values, json!({"a": "a1", "b": "b1"}), "{id}");
    }
}

#[test]
fn an_unsure_link_is_no_link() {
    for (message, id) in [
        ("cannot light the second burner", "cannot light %s"),
        ("cannot light burner", "cannot light '%s'"),
        ("cannot light the burner <name>", "cannot light the burners %s"),
        ("we cannot light the burner", "cannot light the burner"),
        ("cannot light the burner", "cannot light the burner %s"),
        ("'<burner>'", "<burner>"),
    ] {
        let book = german(&format!("errors: {}", json!(message)), &[(id, "Zündung %s misslungen")]);
        assert_eq!(book.published()["errors"][0]["translations"], Value::Null, "{message}");
    }
}

#[test]
fn what_narrows_a_message_in_english_narrows_its_translations() {
    let pairs = [
        ("the burner '%s' does not light", "Brenner '%s' zündet nicht"),
        ("the gas valve is shut", "Gasventil ist zu"),
    ];
    let (alone, other) = ("Brenner 'pilot9' zündet nicht", "Brenner 'main2' zündet nicht");
    let both = &*format!("{alone}\nGasventil ist zu");
    let message = "text: the burner 'pilot9' does not light";
    for (keys, hit, miss) in [
        (format!("errors: [{{{message}, with: gas valve}}]"), both, alone),
        (format!("errors: [{{{message}, unless: gas valve}}]"), alone, both),
        (format!("errors: [{{{message}, literal: true}}]"), alone, other),
        (format!("title: Why pilot9 stays cold\nerrors: [{{{message}}}]"), alone, other),
    ] {
        let book = german(&keys, &pairs);
        assert_eq!([book.matches(hit).len(), book.matches(miss).len()], [1, 0], "{keys}");
    }
    assert_eq!(german(&format!("errors: [{{{message}}}]"), &pairs).matches(other), ["a"]);
}

#[test]
fn a_line_that_the_program_does_not_look_up_may_stay_in_english() {
    let book = german(
        "errors: \"error: the kiln has no fuel left\\nerror: firing failed at the first ramp\"",
        &[
            ("the kiln has no fuel left", "Kein Brennstoff im Ofen"),
            ("firing failed at the first ramp", "Brand an der ersten Rampe gescheitert"),
        ],
    );
    let first = "Fehler: Kein Brennstoff im Ofen";
    for second in ["Brand an der ersten Rampe gescheitert", "firing failed at the first ramp"] {
        assert_eq!(book.matches(format!("{first}\nFehler: {second}")), ["a"]);
    }
    assert_eq!(book.matches(first), [""; 0]);
}

#[test]
fn a_long_reason_is_translated_though_its_own_clause_is_not() {
    let book = german(
        "errors: \"kiln: cannot light 'b1': no gas in the tank\\nkiln: firing failed: no gas in the tank\"",
        &[
            ("cannot light '%s': %s", "'%s' zündet nicht: %s"),
            ("no gas in the tank", "Tank ist leer"),
            ("%s failed", "%s misslungen"),
        ],
    );
    let paste = "kiln: 'b1' zündet nicht: Tank ist leer\nkiln: firing failed: Tank ist leer";
    assert_eq!(book.matches(paste), ["a"]);
}

#[test]
fn a_reason_from_a_catalogue_that_the_book_lacks_leaves_the_entry_likely() {
    let book = german(
        "errors: \"kiln: cannot read the firing plan '<plan>': Permission denied\"",
        &[("cannot read the firing plan '%s': %s", "Brennplan '%s' lässt sich nicht lesen: %s")],
    );
    let paste = |reason| format!("kiln: Brennplan 'p1' lässt sich nicht lesen: {reason}\n");
    assert_eq!(book.matches(paste("Permission denied")), ["a"]);
    book.pipe(&["lookup"], paste("Keine Berechtigung"))
        .status(1)
        .says("Probably this")
        .says("Yours has \"Keine Berechtigung\" where the entry has \"Permission denied\"");

    let libc = "msgid \"Permission denied\"\nmsgstr \"Keine Berechtigung\"";
    book.write("../de.po", book.read("../de.po") + libc);
    assert_eq!(book.matches(paste("Keine Berechtigung")), ["a"]);
    book.pipe(&["lookup"], paste("Ist ein Verzeichnis")).status(1).never_says("Probably this");
    book.run(&["show", "a", "--explain"]).says("It is translated into: de");
}

#[test]
fn a_string_may_be_its_own_reason() {
    let pairs = [
        ("firing stopped: %s", "Brand beendet: %s"),
        ("cooled (%s)", "kalt (%s)"),
        ("cooled (%s)\n", "kühl (%s)"),
    ];
    let book = german("errors: 'firing stopped: firing stopped'", &pairs);
    assert_eq!(book.matches("Brand beendet: Brand beendet: x"), ["a"]);
    german(&format!("errors: {}{}", "cooled (".repeat(30), ")".repeat(30)), &pairs).site();
}

#[test]
fn a_line_that_is_put_together_from_several_strings_is_translated_whole() {
    let pairs = [
        ("cannot empty %s", "%s lässt sich nicht leeren"),
        ("the tray is still too hot", "Blech ist zu heiß"),
        ("%sNo recipe for the glaze '%s'%s", "%sKein Rezept für die Glasur „%s“%s"),
        (".  Stop.\n", ".  Schluss.\n"),
        ("KILN", "OFEN"),
        ("cracked pot from '%s'", "gerissener Topf von '%s'"),
        ("unglazed", "unglasiert"),
        ("unknown potter: %s", "unbekannter Töpfer: %s"),
        ("%s: Cannot %s", "%s: Funktion %s schlug fehl"),
    ];
    for (message, paste) in [
        (
            "kiln: cannot empty '<a>': the tray is still too hot",
            "kiln: 'a1' lässt sich nicht leeren: Blech ist zu heiß",
        ),
        (
            "kiln: *** No recipe for the glaze '<a>'.  Stop.",
            "kiln: *** Kein Rezept für die Glasur „a1“.  Schluss.",
        ),
        ("kiln: unknown potter: ‘<a>’", "kiln: unbekannter Töpfer: „a1“"),
        ("kiln: unknown potter: ‘<a>’", "kiln: unbekannter Töpfer: « a1 »"),
        ("kiln: cracked pot from '<a>' [unglazed]", "kiln: gerissener Topf von 'a1' [unglasiert]"),
        ("ERROR:root:unknown potter: '<a>'", "ERROR:root:unbekannter Töpfer: 'a1'"),
        (
            "kiln: <a>: Cannot vent: the tray is still too hot",
            "kiln: a1: Funktion vent schlug fehl: Blech ist zu heiß",
        ),
    ] {
        let book = german(&format!("errors: {}", json!(message)), &pairs)
            .file("fixbook.toml", "[products.kiln]\nsources = ['../de.po', '../library']")
            .file("../library/de.po", "msgid \"cannot vent\"\nmsgstr \"Lüften misslang\"");
        assert_eq!(book.look_up(paste)["matches"][0]["values"], json!({"a": "a1"}), "{paste}");
    }
}

#[test]
fn noise_is_translated_and_a_changed_catalogue_is_read_again() {
    let book =
        german("errors: the kiln door is ajar", &[("the kiln door is ajar", "Ofentür offen")]);
    assert_eq!(book.matches("Ofentür offen"), ["a"]);
    book.write("../de.po", "msgid \"the kiln door is ajar\"\nmsgstr \"Tür des Ofens angelehnt\"");
    assert_eq!(book.matches("Ofentür offen"), [""; 0]);

    let book =
        german("errors: the kiln door is ajar", &[("giving up on the kiln", "Abbruch im Ofen")]);
    let unexplained = || book.look_up("fatal: Abbruch im Ofen\n")["unexplained"][0]["line"].clone();
    assert_eq!(unexplained(), 1);
    let config = book.read("fixbook.toml");
    book.write("fixbook.toml", format!("noise = 'fatal: giving up on the kiln'\n{config}"));
    assert_eq!(unexplained(), Value::Null);
}

#[test]
fn a_catalogue_is_read_however_it_was_saved() {
    let po = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n\
              msgid \"the kiln door\" \" is ajar\"\nmsgstr \"Ofentür offen\"\n";
    let latin = po.replace("UTF-8", "ISO-8859-1").chars().map(|c| c as u8).collect();
    let saved = [po.replace('\n', "\r\n"), format!("\u{feff}{po}"), po.replace("UTF-8", "CHARSET")];
    for bytes in
        saved.map(String::into_bytes).into_iter().chain([latin, utf16(po, u16::to_le_bytes)])
    {
        let book = german("errors: the kiln door is ajar", &[]).file("../de.po", bytes);
        assert_eq!(book.matches("Ofentür offen"), ["a"]);
    }
}

#[test]
fn what_msgmerge_notes_of_earlier_wordings_is_passed_over() {
    let po = "#, fuzzy\n#~| msgid \"\"\n#~| \"the door is open\"\n#~ msgid \"the door is shut\"\n\
              #~ msgstr \"Tür zu\"\n\n\
              #| msgid \"the door is ajar\"\nmsgid \"the kiln door is ajar\"\nmsgstr \"Ofentür offen\"\n";
    let book = german("errors: the kiln door is ajar", &[]).file("../de.po", po);
    assert_eq!(book.matches("Ofentür offen"), ["a"]);
}

#[test]
fn a_missing_folder_or_a_damaged_catalogue_is_an_error_with_its_place() {
    let book = sample();
    std::fs::remove_dir_all(book.path("src")).unwrap();
    assert_eq!(book.faults(), ["fixbook.toml:4 error sources"]);
    book.run(&["build"]).status(1).says("cannot open `src`");

    for damage in ["<<<<<<< HEAD", "msgstr \"cut off", "msgstr[99999999999] \"x\""] {
        let book = sample().file("po/ja.po", format!("\nmsgid \"a\"\n{damage}\n"));
        assert_eq!(book.faults(), ["po/ja.po:3 error catalogue"], "{damage}");
    }
    let book = sample().file("po/messages.po", "msgid \"a\"\nmsgstr \"b\"");
    book.run(&["build"]).status(1).says("does not say what language");
}

#[test]
fn no_damage_to_a_compiled_catalogue_is_a_crash() {
    let book = sample();
    let whole = std::fs::read(book.path("locale/es/LC_MESSAGES/kiln.mo")).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for number in 0..300 {
        let mut bytes = whole.clone();
        bytes[random.usize(..200)] = random.u8(..);
        book.write(&format!("po/de/LC_MESSAGES/{number}.mo"), bytes);
    }
    book.write("po/cut.mo", &whole[..whole.len() - 20]);
    book.write("po/empty.mo", "");
    let faults = book.faults();
    assert!(faults.iter().all(|fault| fault.ends_with(".mo:1 error catalogue")), "{faults:?}");
    assert!(faults.len() > 30);
    assert_eq!(faults[0], "po/cut.mo:1 error catalogue");
}
