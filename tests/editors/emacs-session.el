;;; emacs-session.el --- Prints what a user of a.clang would see  -*- lexical-binding: t -*-

(require 'eglot)

(defun session-go-to (text)
  "Move to the start of the first TEXT."
  (goto-char (point-min))
  (let ((case-fold-search nil))
    (search-forward text))
  (goto-char (match-beginning 0)))

(defun session-visit (file)
  "Open FILE, and return the text of its first diagnostic."
  (find-file file)
  ;; Eglot connects after the next command, and a batch has none.
  (run-hooks 'post-command-hook)
  (font-lock-ensure)
  (with-timeout (60)
    (while (not (flymake-diagnostics))
      (flymake-start)
      (accept-process-output nil 0.2)))
  (flymake-diagnostic-text (car (flymake-diagnostics))))

(let ((log (session-visit "game.rcl"))
      (diagnostic (session-visit "a.clang"))
      (faces (mapcar (lambda (text)
                       (symbol-name (get-text-property (session-go-to text) 'face)))
                     '("definerule" "Box" "bowner" "52.5" "pd}" "Pd}"))))
  (session-go-to "Box\") (bowner")
  (xref-find-definitions "Box")
  (princ (json-serialize (list :faces (vconcat faces) :log log :diagnostic diagnostic :line (line-number-at-pos)))))

(eglot-shutdown-all)

;;; emacs-session.el ends here
