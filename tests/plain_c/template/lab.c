/* Print "ok". */
