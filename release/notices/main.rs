//! Prints the licence notices of the highlighting grammars, which must go with a binary of fixbook.

fn main() {
    let mut notices = String::from("# Licences of the grammars in fixbook\n\n");
    for licence in two_face::acknowledgement::listing().for_syntaxes() {
        licence.write_md(&mut notices);
    }
    print!("{notices}");
}
