{
  "targets": [
    {
      "target_name": "tree_sitter_clang_binding",
      "sources": ["bindings/node/binding.cc", "src/parser.c", "src/scanner.c"],
      "include_dirs": ["src"],
      "dependencies": ["<!(node -p \"require('node-addon-api').targets\"):node_addon_api_except"],
      "cflags_c": ["-std=c11"]
    }
  ]
}
