use std::fs;

use war_room::{Digest, Document, Error};

use crate::room;

#[test]
fn a_constitution_reads_the_same_however_notepad_saved_it() {
    let (_dir, room) = room();
    let text = "Захватить Côte d’Azur.\r\nThen rest.";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [text.into(), format!("\u{feff}{text}").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        fs::write(room.path("constitution.md"), bytes).unwrap();
        assert_eq!(room.document(Document::Constitution).unwrap(), "Захватить Côte d’Azur.\nThen rest.");
    }
    fs::write(room.path("constitution.md"), b"C\xf4te").unwrap();
    assert!(room.document(Document::Constitution).unwrap_err().to_string().contains("encoding UTF-8"));
}

#[test]
fn a_stale_editor_overwrites_nothing() {
    let (_dir, room) = room();
    let opened = room.save_document(Document::Constitution, "Mine.", Digest::of("Endure.")).unwrap();
    fs::write(room.path("constitution.md"), "From outside.").unwrap();
    assert!(matches!(room.save_document(Document::Constitution, "Mine again.", opened), Err(Error::Stale(_))));
    assert_eq!(room.document(Document::Constitution).unwrap(), "From outside.");
}

#[test]
fn a_ledger_edited_outside_is_read_again_even_at_the_same_size_and_moment() {
    let (_dir, room) = room();
    let path = room.path("strategic_ledger.json");
    fs::write(&path, r#"{"active_operations": [{"operation_id": "OP_A", "steps": [{"action": "Wait"}]}]}"#).unwrap();
    room.edit_ledger(|_| ()).unwrap();
    let (written, at) = (fs::read_to_string(&path).unwrap(), fs::metadata(&path).unwrap().modified().unwrap());
    assert!(written.contains(r#""step_id": "s1""#));

    fs::write(&path, written.replace("OP_A", "OP_B")).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(at).unwrap();
    assert_eq!(room.ledger().unwrap().operations[0].operation_id, "OP_B");
}

#[test]
fn files_that_cannot_be_used_are_refused_with_the_cause() {
    let (_dir, room) = room();
    fs::File::create(room.path("crisis_handbook.txt")).unwrap().set_len(63 << 20).unwrap();
    assert!(room.document(Document::Handbook).unwrap_err().to_string().contains("limit of 1 MB"));
    assert!(room.save_document(Document::Constitution, &"x".repeat(2 << 20), Digest::of("Endure.")).is_err());
    assert_eq!(room.document(Document::Constitution).unwrap(), "Endure.");
    room.save_state(&"A long game. ".repeat(400_000), "").unwrap();
    assert_eq!(room.state().unwrap().len(), 5_200_000);

    let twice = r#"{"active_operations": [{"operation_id": "OP_A"}, {"operation_id": "op a"}]}"#;
    fs::write(room.path("strategic_ledger.json"), twice).unwrap();
    assert!(room.edit_ledger(|_| ()).unwrap_err().to_string().contains("two operations"));
    assert_eq!(fs::read_to_string(room.path("strategic_ledger.json")).unwrap(), twice);

    fs::write(room.path("strategic_ledger.json"), "{\r\"active_operations\":\r[oops]}").unwrap();
    assert!(room.ledger().unwrap_err().to_string().contains("line 3"));

    fs::write(room.path("campaign.json"), r#"{"format": 3, "unheard_of": true}"#).unwrap();
    assert!(room.campaign().unwrap_err().to_string().contains("newer Regent"));
}

#[test]
fn a_word_processors_file_is_refused_as_what_it_is_whatever_it_is_called() {
    let (_dir, room) = room();
    let documents: [(&str, &[u8], &str); 5] = [
        ("constitution.md", br"{\rtf1\ansi Conquer Belgium.}", "RTF"),
        ("goals.RTF", b"Conquer Belgium.", "RTF"),
        ("goals.txt", b"PK\x03\x04\x14\0", "Word"),
        ("goals.docx", &vec![b'x'; 2 << 20], "Word"),
        ("goals", b"\xd0\xcf\x11\xe0\xa1\xb1", "Word"),
    ];
    for (name, bytes, kind) in documents {
        fs::write(room.path(name), bytes).unwrap();
        let refusal = war_room::read_text(&room.path(name)).unwrap_err().to_string();
        assert!(refusal.contains(kind) && refusal.contains("plain text"), "{refusal}");
    }
}

#[test]
fn directives_given_at_once_are_all_kept() {
    let (_dir, room) = room();
    std::thread::scope(|scope| {
        for number in 0..8 {
            let room = &room;
            scope.spawn(move || room.direct(&format!("Directive {number}")).unwrap());
        }
    });
    assert_eq!(room.directives().unwrap().iter().map(|it| it.id).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert!(room.direct("  ").is_err());
}
