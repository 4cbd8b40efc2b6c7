#include <napi.h>

struct TSLanguage;
extern "C" TSLanguage *tree_sitter_clang();

// The tag by which the `tree-sitter` package knows a language.
static const napi_type_tag LANGUAGE_TAG = {0x8AF2E5212AD58ABF,
                                           0xD5006CAD83ABBA16};

static Napi::Object Load(Napi::Env env, Napi::Object exports) {
  auto language = Napi::External<TSLanguage>::New(env, tree_sitter_clang());
  language.TypeTag(&LANGUAGE_TAG);
  exports.Set("language", language);
  return exports;
}

NODE_API_MODULE(tree_sitter_clang_binding, Load)
