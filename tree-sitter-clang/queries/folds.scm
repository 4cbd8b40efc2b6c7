[
  (command)
  (message)
  (definition)
  (rule)
  (token)
  (condition)
  (directive)
] @fold
