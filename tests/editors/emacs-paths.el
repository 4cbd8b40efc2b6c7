;;; emacs-paths.el --- Prints a diagnostic and a jump for $SCRIPT  -*- lexical-binding: t -*-

(require 'eglot)

(find-file (getenv "SCRIPT"))
;; Eglot connects after the next command, and a batch has none.
(run-hooks 'post-command-hook)
(with-timeout (60)
  (while (not (flymake-diagnostics))
    (flymake-start)
    (accept-process-output nil 0.2)))

(let ((diagnostic (flymake-diagnostic-text (car (flymake-diagnostics)))))
  (search-forward "Bo")
  (xref-find-definitions "Box")
  (princ (json-serialize (list :diagnostic diagnostic :file (buffer-name)))))

(eglot-shutdown-all)

;;; emacs-paths.el ends here
