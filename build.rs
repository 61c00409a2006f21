//! Cargo does not know that these folders are embedded in the binary.

fn main() {
    for folder in ["templates", "static", "strings", "web"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
