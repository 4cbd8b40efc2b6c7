fn main() {
    let sources = ["src/parser.c", "src/scanner.c"];
    let mut build = cc::Build::new();
    build.std("c11").include("src").files(sources);
    build.flag_if_supported("-utf-8");
    build.compile("tree-sitter-clang");
    for source in sources {
        println!("cargo:rerun-if-changed={source}");
    }
}
