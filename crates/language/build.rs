fn main() {
    // Embedding notices a changed file, but not a new one.
    println!("cargo::rerun-if-changed=../../web/src/language/server/zh");
}
