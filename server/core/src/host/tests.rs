use super::*;
use crate::ide::Surroundings;
use crate::ide::references::{in_all_scripts, name_at};
use crate::ide::rename::rename;

const BOX: &str = "(define (definer \"Box\" (null)))\n";
const IN_BOX: &str = "(advice (9 (bpos \"Box\") (do our {1} (hold))))\n";

fn uses(names: &str, text: &str) -> String {
    let comment = |name| format!("# coachlang: uses {name}\n");
    names.split(' ').map(comment).collect::<String>() + text
}

/// A host of these files, with the first open.
fn hosting(files: &[(&str, &str)]) -> (Host, BufferId, Arc<InMemory>) {
    let disk = Arc::new(InMemory::with(files));
    let mut host = Host::new(disk.clone());
    host.set_folders(vec!["/".into()]);
    let id = host.open(Some(files[0].0.as_ref()), files[0].1);
    (host, id, disk)
}

#[test]
fn a_script_is_kept_until_a_file_of_it_changes_and_a_used_file_is_held_once() {
    let user = uses("lib.clang", IN_BOX);
    let (mut host, a, disk) = hosting(&[("a.clang", &user), ("lib.clang", BOX)]);
    let b = host.open(Some("b.clang".as_ref()), &user);
    let [first, other] = [a, b].map(|id| host.snapshot().load(id).unwrap());
    let lib = |loaded: &Loaded| loaded.script.files()[0].document.clone();
    assert!(Arc::ptr_eq(&lib(&first), &lib(&other)));
    let by_text = host.snapshot().load_text("/lib.clang".as_ref(), BOX);
    assert!(Arc::ptr_eq(&lib(&first), &lib(&by_text)));

    host.edit(b, Span::default(), " ");
    assert!(Arc::ptr_eq(&first, &host.snapshot().load(a).unwrap()));
    disk.write("coachlang.toml".as_ref(), "target = 11");
    host.snapshot().poll([a]);
    let pinned = host.snapshot().load(a).unwrap();
    assert_eq!(pinned.script.files()[0].dialect.target.name(), "11");
    assert!(Arc::ptr_eq(&lib(&first), &lib(&pinned)));
}

#[test]
fn a_snapshot_does_not_see_later_edits() {
    let (mut host, id, _) = hosting(&[("a.clang", BOX)]);
    let before = host.snapshot();
    host.edit(id, Span::default(), IN_BOX);
    let text = |snapshot: Snapshot| {
        snapshot
            .load(id)
            .unwrap()
            .script
            .main()
            .document
            .source()
            .text()
    };
    assert_eq!(text(host.snapshot()), format!("{IN_BOX}{BOX}"));
    assert_eq!(text(before), BOX);
}

#[test]
fn related_documents_are_those_of_every_script_that_has_the_file() {
    let (mut host, id, disk) = hosting(&[
        ("b.clang", &uses("base.clang", "#b")),
        ("a.clang", "#a"),
        ("base.clang", "#base"),
        ("cousin.clang", &uses("base.clang", "#cousin")),
    ]);
    let mut related = || {
        let documents = host.snapshot().surroundings(id).related_documents();
        let label = |text: String| text.rsplit('#').next().unwrap().to_owned();
        let mut labels = Vec::from_iter(documents.iter().map(|it| label(it.source().text())));
        labels.sort();
        labels
    };
    assert_eq!(related(), ["base"]);
    disk.write("main.clang".as_ref(), &uses("a.clang b.clang", "#main"));
    disk.write("top/top.clang".as_ref(), &uses("../main.clang", "#top"));
    assert_eq!(related(), ["a", "base", "main", "top"]);
}

/// The files in which the name at `needle` of the first file occurs, once for each occurrence.
fn references(files: &[(&str, &str)], needle: &str) -> String {
    let (mut host, id, _) = hosting(files);
    let (loaded, others) = host.snapshot().load_with_relatives(id).unwrap();
    let name = name_at(&loaded.script, files[0].1.find(needle).unwrap()).unwrap();
    let found = in_all_scripts(&loaded.script, name, &others).into_iter();
    let paths = found.map(|found| found.location.path.unwrap());
    paths
        .map(|path| path.file_stem().unwrap().display().to_string())
        .collect()
}

#[test]
fn a_name_is_followed_through_a_shared_use_to_another_definition() {
    let files = [
        ("a.clang", BOX),
        ("b.clang", BOX),
        ("u.clang", IN_BOX),
        ("x.clang", &uses("a.clang u.clang", "")),
        ("y.clang", &uses("b.clang u.clang", IN_BOX)),
        (
            "z.clang",
            &uses("a.clang", &format!("{IN_BOX}{BOX}{IN_BOX}")),
        ),
    ];
    assert_eq!(references(&files, "Box"), "abuyz");
}

#[test]
fn a_rule_ends_at_a_delete_of_all_in_any_file() {
    let rule = "(define (definerule R direc ((true) (do our {1} (hold)))))\n";
    let files = [
        ("a.clang", rule),
        ("d.clang", "(delete all)"),
        ("x.clang", &uses("a.clang d.clang", rule)),
        ("y.clang", &uses("a.clang", rule)),
    ];
    assert_eq!(references(&files, "R "), "ay");
}

#[test]
fn a_variable_is_followed_and_guarded_through_parts_that_only_name_others() {
    let inner = "(define (definec \"Has\" (bowner our {X})))\n";
    let outer = uses(
        "a.clang",
        "(define (definec \"Outer\" (not \"Has\")) (definea \"Mark\" (mark {Y})))\n",
    );
    let rule = "(advice (9 \"Outer\" (do our {X} \"Mark\")))\n(advice (9 (unum X {2}) (do our {X} (hold))))";
    let files = [
        ("a.clang", inner),
        ("b.clang", &outer),
        ("c.clang", &uses("b.clang", rule)),
    ];
    assert_eq!(references(&files, "X"), "ac");

    let (mut host, id, _) = hosting(&files);
    let (loaded, others) = host.snapshot().load_with_relatives(id).unwrap();
    let renamed = |new| rename(&loaded.script, inner.find('X').unwrap(), new, &others).err();
    assert_eq!(renamed("Z"), None);
    assert_eq!(
        renamed("Y").unwrap(),
        "the variable `Y` is already used on line 2 of c.clang"
    );
}

#[test]
fn a_script_has_at_most_so_many_used_files() {
    use crate::language::limits::USED_FILES;
    for (used, errors) in [(USED_FILES, 0), (USED_FILES + 1, 1)] {
        let (mut host, id, disk) = hosting(&[("0.clang", &uses("1.clang", ""))]);
        for number in 1..used {
            let next = uses(&format!("{}.clang", number + 1), "");
            disk.write(format!("{number}.clang").as_ref(), &next);
        }
        disk.write(format!("{used}.clang").as_ref(), "");
        let script = &host.snapshot().load(id).unwrap().script;
        assert_eq!(
            (script.files().len(), script.import_errors.len()),
            (USED_FILES + 1, errors)
        );
    }
}
