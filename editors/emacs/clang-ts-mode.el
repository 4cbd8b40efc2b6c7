;;; clang-ts-mode.el --- RoboCup 2D coach language  -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; A major mode for CLang, the language in which RoboCup 2D soccer coaches
;; advise their players.  It starts the coachlang server through Eglot.

;;; Code:

(require 'treesit)

(defvar eglot-server-programs)
(declare-function eglot-uri-to-path "eglot")

(defgroup clang-ts nil
  "The RoboCup 2D coach language."
  :group 'languages)

(defcustom clang-ts-mode-start-eglot t
  "Whether to start Eglot in each script."
  :type 'boolean)

(defconst clang-ts-mode--grammar
  (expand-file-name "../../tree-sitter-clang/"
                    (file-name-directory (file-truename (or load-file-name buffer-file-name default-directory))))
  "The grammar's folder in the checkout that holds this file.")

(defconst clang-ts-mode--faces
  '(("comment" . font-lock-comment-face)
    ("string" . font-lock-string-face)
    ("number" . font-lock-number-face)
    ("keyword" . font-lock-keyword-face)
    ("operator" . font-lock-operator-face)
    ("constant" . font-lock-constant-face)
    ("function.builtin" . font-lock-builtin-face)
    ("function" . font-lock-function-call-face)
    ("label" . font-lock-function-name-face)
    ("variable" . font-lock-variable-use-face)
    ("property" . font-lock-property-use-face)
    ("type" . font-lock-type-face)
    ("punctuation" . font-lock-bracket-face))
  "The face for each start of a capture name in the grammar's queries.")

(defun clang-ts-mode--highlights ()
  "Return the patterns of the grammar's highlights query, in Emacs's dialect."
  (with-temp-buffer
    (insert-file-contents (expand-file-name "queries/highlights.scm" clang-ts-mode--grammar))
    (while (re-search-forward "@\\([a-z.]+\\)" nil t)
      (let ((face (assoc (match-string 1) clang-ts-mode--faces #'string-prefix-p)))
        (replace-match (format "@%s" (cdr face)))))
    ;; No spelling of a predicate suits every Emacs and tree-sitter, so Lisp does that work.
    (append (seq-filter (lambda (pattern)
                          (and (string-search "@" pattern) (not (string-search "(#" pattern))))
                        (split-string (buffer-string) "\n\n"))
            '("(set (identifier) @clang-ts-mode--fontify-moves)"))))

(defun clang-ts-mode--fontify-moves (node override start end &rest _)
  "Show NODE as a constant if it is ball moves.
OVERRIDE, START and END are for `treesit-fontify-with-override'."
  (let ((case-fold-search nil))
    (when (string-match-p "\\`[pdcs]+\\'" (treesit-node-text node))
      (treesit-fontify-with-override (treesit-node-start node) (treesit-node-end node)
                                     'font-lock-constant-face override start end))))

(defun clang-ts-mode-install-grammar ()
  "Build the tree-sitter grammar with the C compiler."
  (interactive)
  (let ((default-directory clang-ts-mode--grammar)
        (folder (expand-file-name "tree-sitter" user-emacs-directory)))
    (make-directory folder t)
    (unless (eq 0 (call-process "cc" nil "*clang-ts-mode*" nil "-shared" "-fPIC" "-O2" "-Isrc"
                                "src/parser.c" "src/scanner.c" "-o"
                                (expand-file-name (concat "libtree-sitter-clang" (car dynamic-library-suffixes))
                                                  folder)))
      (user-error "The grammar did not compile; see the buffer *clang-ts-mode*"))
    (message "Installed the CLang grammar in %s" folder)))

(defvar clang-ts-mode-syntax-table
  (let ((table (make-syntax-table)))
    (modify-syntax-entry ?# "<" table)
    (modify-syntax-entry ?\n ">" table)
    table))

;;;###autoload
(define-derived-mode clang-ts-mode prog-mode "CLang"
  "Major mode for the RoboCup 2D coach language."
  (setq-local comment-start "# ")
  (setq-local indent-tabs-mode nil)
  (if (not (treesit-ready-p 'clang t))
      (message "For highlighting, run M-x clang-ts-mode-install-grammar")
    (treesit-parser-create 'clang)
    ;; One rule for each pattern, so that later patterns win.
    (setq-local treesit-font-lock-settings
                (mapcan (lambda (pattern)
                          (treesit-font-lock-rules :language 'clang :feature 'all :override t pattern))
                        (clang-ts-mode--highlights)))
    (setq-local treesit-font-lock-feature-list '((all)))
    (setq-local treesit-simple-indent-rules
                '((clang ((parent-is "source_file") column-0 0)
                         ((parent-is "rule") parent 1)
                         (catch-all parent-bol 2))))
    (setq-local treesit-defun-type-regexp "definition")
    (treesit-major-mode-setup))
  (when (and clang-ts-mode-start-eglot buffer-file-name)
    (eglot-ensure)))

;; A file named just `.clang' belongs to other tools.
;;;###autoload
(add-to-list 'auto-mode-alist '("[^/]\\.clang\\'" . clang-ts-mode))

;;;###autoload
(define-derived-mode clang-log-mode nil "CLang log"
  "Major mode for the command log of a RoboCup 2D match."
  (when (and clang-ts-mode-start-eglot buffer-file-name)
    (eglot-ensure)))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.rcl\\'" . clang-log-mode))

(defun clang-ts-mode--decode-path (path)
  "Return PATH as text.
Eglot 30 leaves it as bytes, which match no buffer unless they are ASCII."
  (decode-coding-string path 'utf-8))

(defun clang-ts-mode--escape-percent (to-uri path &rest options)
  "Call TO-URI with PATH and OPTIONS, so that the result leads back to PATH.
Eglot 30 does not escape a percent sign, even before two hex digits."
  (let ((uri (apply to-uri path options)))
    (if (and (file-name-absolute-p path)
             (string-search "%" path)
             (not (equal (eglot-uri-to-path uri) (directory-file-name (file-truename path)))))
        (funcall to-uri (string-replace "%" "%25" (file-truename path)) :truenamep t)
      uri)))

(with-eval-after-load 'eglot
  (advice-add 'eglot-path-to-uri :around #'clang-ts-mode--escape-percent)
  (advice-add 'eglot-uri-to-path :filter-return #'clang-ts-mode--decode-path)
  (add-to-list 'eglot-server-programs
               '(((clang-ts-mode :language-id "clang") (clang-log-mode :language-id "clanglog"))
                 "coachlang" "lsp")))

(provide 'clang-ts-mode)

;;; clang-ts-mode.el ends here
