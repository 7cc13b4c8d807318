/* Each message is matched in gcc's words and in clang's. A pattern for code that has no @ may match
 * anywhere in the statement, so it must be something that the message bears out or C never allows.
 */
#include "advice/rules.h"

#define UNDECLARED "(?:'\\w+' undeclared|use of undeclared identifier)"
#define UNKNOWN "(?:" UNDECLARED "|unknown type name)"
#define UNLINKED                                                                                   \
    "(?:undefined reference to|.*implicit declaration of function|.*undeclared function)"
#define OPERANDS "invalid operands to binary"
#define NOT_ASSIGNABLE "lvalue required as left|expression is not assignable"
#define SYNTAX "(?:expected|extraneous|the brackets|this text|this declaration)"
#define TYPE "(?:int|char|float|double|long)"
#define STRING "\"%?\""
#define IO " (?:printf|scanf) [(]"
#define CALL " (?!(?:for|if|while|switch|return) )\\w+ [(]"
#define UP_TO_SEMICOLON "[^();]*(?:(?&parens)[^();]*)*@; "
#define WHOLE_ARRAY                                                                                \
    "Outside its declaration, = cannot fill a whole array. Set one element at a time, or copy a "  \
    "string with strcpy."

const AdviceRule ADVICE_RULES[MOST_ADVICE_RULES] = {
    /* Characters and quotes, which can make all else look wrong. */
    {"invisible", "this line has .*cannot be seen",
     .advice = "It probably came with pasted text. Delete the line, and type it again."},
    {"curly quote", NULL, "[\\x{2018}\\x{2019}\\x{201c}\\x{201d}]",
     .advice = "This has curly quotes, as a word processor makes them. Type \" or ' instead."},
    {"typeset sign", NULL,
     "([\\x{2010}-\\x{2015}\\x{2212}\\x{d7}\\x{f7}\\x{2260}\\x{2264}\\x{2265}])",
     .advice = "\\1 comes from a word processor. C's signs are typed as - * / != <= >=."},
    {"open string", NULL, " \" ",
     .advice = "The quotes \" on this line do not pair up. A string ends on the line where it "
               "starts; inside it, a quote is written \\\\\" and a backslash \\\\\\\\."},
    {"quote in string", "expected|stray|invalid suffix",
     IO " \"\" (?:[\\w\\\\] ?)+[!.]? ?\"\" |" IO " \"\" \\w+ \\w",
     .advice = "A \" ends the string. To print one, write \\\\\"."},
    {"open character", NULL, " ' ",
     .advice = "A ' on this line has no partner. A character is written 'a', and a quote '\\\\''."},
    {"bare format", NULL, IO " % ", .advice = "The format goes in double quotes, as in \"%d\"."},
    {"bare text", UNDECLARED,
     " (?:printf|puts) [(] (?:" STRING " , )?@\\w+ \\w+ [\\w!]| (?:printf|puts) [(] @\\w+ \\w",
     .advice = "Text to print goes between double quotes."},
    {"bare character", NULL, "(?|(?:[=<>]|case|putchar [(]) @\\\\ ([nt]) |@\\\\ (0) )",
     .advice = "This character needs single quotes: '\\\\\\1'."},
    {"bare escape", NULL, "(?|@\\\\ ([nt]) |\" @\\\\ ([nt]))",
     .advice = "\\\\\\1 belongs inside the double quotes of a string, as in printf(\"\\\\\\1\")."},
    {"slash for backslash", "expected expression", "= @/ 0 ",
     .advice = "The character that ends a string is '\\\\0', with a backslash and single quotes."},
    {"bare backslash", "stray '\\\\'|expected", "\" [^\"]*\\\\ ",
     .advice = "This \\\\ is outside the quotes. Check where the string starts and ends."},
    {"comment's end", "expected", " \\* @/ | @\\* / ",
     .advice = "This */ ends no comment. Comments do not nest: the first */ ends them all."},
    {"empty character", "empty character constant|expected expression", "@'' ",
     .advice = "Single quotes hold exactly one character. A space is ' ', and a string ends "
               "with '\\\\0'."},

    /* Other languages and systems. */
    {"Windows header", "'?(conio|windows|dos|graphics)\\.h(?:: No such|' file not)",
     .advice = "\\1.h is not part of standard C. Remove it, and the calls that need it."},
    {"C++ header", "'?(iostream(?:\\.h)?|bits/stdc\\+\\+\\.h|cstdio)(?:: No such|' file not)",
     .advice = "\\1 belongs to C++. In C, input and output come from <stdio.h>."},
    {"Windows console", UNLINKED " '(_?getche?|clrscr|_?kbhit|gotoxy)'",
     .advice = "\\1 is not part of standard C. Remove it; getchar reads a character."},
    {"Windows _s", UNLINKED " '(f?scanf|f?printf|s(?:scanf|printf)|str(?:cpy|cat)|fopen)_s'",
     .advice = "\\1_s is Visual Studio's. Use \\1, which takes its own arguments."},
    {"Windows string", UNLINKED " '(strrev|strlwr|strupr|_?itoa|_?stricmp|strcmpi)'",
     .advice = "\\1 is not part of standard C, and does not exist here. Write it yourself."},
    {"namespace", NULL, " using namespace ",
     .advice = "This is C++. C has no namespaces: delete it."},
    {"streams", UNDECLARED "|expected expression", " (cout(?= <<)|cin(?= >>))",
     .advice = "\\1 belongs to C++. C prints with printf, and reads with scanf."},
    {"reference", "expected", "[(,] " TYPE " @& \\w+ [,)]",
     .advice = "C has no & parameters. Take a pointer, as in int *x, and put the & in the call."},
    {"new", NULL, "= new \\w", .advice = "C has no new. Declare an array, or call malloc."},
    {"Java output", UNDECLARED, "@System [.] out ",
     .advice = "This is Java. C prints with printf."},
    {"Java array", NULL, " (" TYPE ") \\[ \\] (\\w+) ",
     .advice = "In C the brackets follow the name, as in \\1 \\2[10]."},
    {"length", "request for member '(?:length|size)' in|member reference base type '[^']*[]*]'",
     " [.] (?:length|size) ",
     .advice = "An array does not know its length. Keep that in a variable; for a string, call "
               "strlen."},
    {"string type", UNKNOWN, "@[Ss]tring \\w",
     .advice = "C has no string type. Use an array of char, as in char name[100]."},
    {"bool", UNKNOWN, "@(?:bool|[Bb]oolean|[Tt]rue|[Ff]alse) ",
     .advice = "C writes bool, true and false, in small letters and after #include <stdbool.h>."},
    {"null", UNDECLARED, "@(null|Null|nullptr|None) ", .advice = "C writes NULL for \\1."},
    {"and", "expected", "@(and|AND) ", .advice = "C writes && for \\1."},
    {"or", "expected", "@(or|OR) ", .advice = "C writes || for \\1."},
    {"not", UNDECLARED, "@not \\w", .advice = "C writes ! for not."},
    {"elif", "expected|" UNLINKED, " (elif|elseif|elsif) ", .advice = "C writes else if for \\1."},
    {"for each", NULL, " for (?:[(] )?(?:\\w+ ){1,2}(?:in|:) (?![=,;])",
     .advice = "C's for loop counts, as in for (int i = 0; i < n; i++)."},
    {"def", NULL, " def \\w+ [(]",
     .advice = "This is Python. A function in C starts with its types, as in int twice(int n) {."},
    {"import", NULL, "@import \\w",
     .advice = "C has no import. It has #include, as in #include <stdio.h>."},
    {"colon", "expected", " (?:(?:if|while|for) (?&parens)|else) @: ",
     .advice = "C has no : here. Put the statements that follow between { and }."},
    {"power", "invalid type argument of unary '\\*'|indirection requires pointer",
     "[\\w)] \\* @\\* ", .advice = "C has no ** for powers. Multiply, or call pow from <math.h>."},
    {"joined strings", OPERANDS, STRING " [+] | [+] " STRING,
     .advice = "+ does not join strings in C. Use printf with a format, or strcat."},

    /* Calls of printf and scanf. */
    {"bare arguments", "expected", " (printf|scanf|puts) (?:[)] )?@" STRING,
     .advice = "The ( goes straight after \\1, and the ) after its last argument: \\1(\"...\")."},
    {"comma after format", "expected|" OPERANDS "|called object",
     IO " \"%\" (?:[.;] )?(?!PRI|SCN)[\\w&*(]",
     .advice = "A comma must follow the format's closing quote."},
    {"comma between addresses", OPERANDS, " scanf [(].*[\\w\\]] @& ",
     .advice = "A comma is missing before this &."},
    {"percent for address", "expected expression", " scanf [(].*, @% (\\w+) ",
     .advice = "% belongs inside the format. The address of \\1 is &\\1."},
    {"spare comma", "expected (?:expression|identifier)", ", @[,);] ",
     .advice = "Nothing follows a comma here. Delete it, or add what is missing."},

    /* Statements. */
    {"macro", "(?:un)?expected", .search = search_macro},
    {"else condition", "expected", " else (?&parens)\\s@| else [(] @[)]",
     .advice = "else takes no condition. Write else if (...), or else alone."},
    {"misspelt keyword", "expected|this text|" UNKNOWN, .search = search_misspelt_keyword},
    {"bare condition", "expected '[(]'", " (if|while|for|switch)\\s@",
     .advice = "\\1 must be followed by ( and ), around all of its condition."},
    {"brackets", SYNTAX, .search = search_brackets},
    {"for parts", "expected",
     " for "
     "(?=(?&parens))[(](?![^;()]*+(?:(?&parens)[^;()]*+)*+(?:;[^;()]*+(?:(?&parens)[^;()]*+)*+){2}["
     ")])",
     .advice = "A for has three parts, with exactly two semicolons between them, as in "
               "for (i = 0; i < n; i++)."},
    {"do without while", "expected 'while'",
     .advice = "A do { } must be followed by while (...);."},
    {"crossed brackets", "expected '[])]'(?! before ';)", "@[])] ",
     .advice = "The ( ) and [ ] cross here. Close the inner one first."},
    {"condition closed early", "expected",
     " (?:if|while) (?&parens)\\s(?|@(&&|\\|\\||[<>=!]=|[<>]) |(&&)\\s@)",
     .advice = "The condition ends at the ) before \\1. Put one pair of ( ) around all of it."},
    {"semicolon in brackets", "expected '[)]'|unexpected ';'", CALL UP_TO_SEMICOLON "[)] (?![{])",
     .advice = "The ; goes after the ), and not before it."},
    {"semicolon in call", "expected '[)]'", "(?= \\w+ (?&parens) ; )" CALL UP_TO_SEMICOLON,
     .advice = "Commas separate the arguments of a call. Write a comma in place of this ;."},
    {"semicolon in condition", "expected '[)]'",
     " (if|while|switch) (?=(?&parens))[(]" UP_TO_SEMICOLON,
     .advice = "Only a for has ; between its ( and ). This \\1 takes a single condition."},
    {"semicolon after heading", "expected identifier or '[(]'", "@[{] ",
     .search = search_heading_end},
    {"braces",
     "the braces|expected (?:'}'|declaration or statement|identifier or '[(]')|extraneous closing|"
     "function definition is not|.*statement not (?:with)?in",
     .search = search_braces},
    {"else without if", "'else' without|expected (?:expression|'}')", "@else ",
     .search = search_else},
    {"nested function", "function definition is not allowed here",
     .advice = "This function is inside another, which only gcc allows. Move it out, or add a "
               "missing }."},
    {"spare brace", "this text is outside|the braces|extraneous closing", "@[}] ",
     .advice = "This } closes nothing. There is one } too many, here or above, or a { is missing."},
    {"outside a function", "this text is outside",
     "@(?:return|if|else|for|while|printf|scanf|[}]) .*[;{}] ",
     .advice = "Statements belong inside a function. Does a } above end the function too early?"},
    {"break outside", "'?(break|continue)'? statement not",
     .advice = "This \\1 is not inside a loop. To leave a function, write return. If a loop is "
               "meant to hold it, look for a ; straight after that loop's ), or for missing { }."},
    {"semicolon", "expected(?:(?! before ).)*';'|expected expression before '[}]'",
     .search = search_semicolon},
    {"semicolon before star", OPERANDS, "\\n@\\* [^;]* [-+*/]?= ", .search = search_semicolon},
    {"colon for semicolon", "expected ';'", " (?:printf|scanf) (?&parens) @: ",
     .advice = "This is a colon. A statement ends with a semicolon."},
    {"declaration's semicolon", "this declaration has no ;",
     .advice = "A declaration ends with a semicolon, even after the } of a struct."},

    /* Expressions. */
    {"comma for semicolon", "expected (?:declaration specifiers|parameter declarator)",
     ", (printf|scanf) [(] @",
     .advice = "The declaration before this \\1 ends with a comma. End it with a semicolon."},
    {"reversed comparison", "expected", " = @([<>]) ", .advice = "C writes \\1=, with the = last."},
    {"triple equals", "expected", " ([=!]=) @= ", .advice = "C writes \\1, with no further =."},
    {"split operator", "expected", " ([-+*/<>=!]) @= ",
     .advice = "\\1= is written with no space in it, and with a value on each side."},
    {"not equal", "expected", " < @> ", .advice = "C writes != for \"not equal\"."},
    {"half a comparison", "expected expression", " (&&|\\|\\|) @([<>=!]=|[<>]) ",
     .advice = "Each side of \\1 is a whole comparison. Name the variable again before \\2."},
    {"missing operand", "expected expression", " (&&|\\|\\||[-+*/%<>=]|[<>=!]=|&) @[);,\\]] ",
     .advice = "A value is missing after \\1."},
    {"empty brackets", "expected expression", " [(] @[)] ",
     .advice = "A condition or a value is missing between this ( and )."},
    {"missing member", "expected identifier", " (->|[.]) @",
     .advice = "The name of a struct's member must follow \\1 here. Add the name, or delete the \\1"
               " if no member is meant."},
    {"array argument", "expected expression", "[(,] (\\w+) \\[ @\\] (?:\\[ [^]]*\\] )*[,)]",
     .advice = "Empty [] belong only in a declaration. To pass the whole array, write \\1 with no "
               "brackets; for one element, give its index."},
    {"array filled", "expected expression", "\\[ @\\] = (?:[{]|" STRING ")", .advice = WHOLE_ARRAY},
    {"empty index", "expected expression", "\\[ @\\] ",
     .advice = "Empty [] belong only in a declaration. Here they need the index of one element."},
    {"cast", "expected expression", " @(" TYPE ") [(] ",
     .advice = "To convert a value, put the type between ( and ), as in (\\1)(a + b)."},
    {"type in call", "expected expression", CALL " (?:[^();]*, )?@(?:" TYPE "|struct) ",
     .advice = "A call takes only values. Leave out the types of its arguments."},
    {"type after comma", "expected identifier", "(?<![(,])\\s" TYPE " [^();]*, @" TYPE " ",
     .advice = "A new type starts a new declaration. Write ; in place of the comma before it."},
    {"nothing between", "expected '[);\\]]'|expected ',' or ';'",
     "(?:[\\])]|\\b\\d+|[-+*/%<>=] \\w+) @(\\w+) ",
     .advice = "Nothing joins \\1 to what comes before it. Something is missing between them, or "
               "\\1 does not belong here."},
    {"assignment in condition", NOT_ASSIGNABLE, " (?:if|while) [(](?:[^()]|(?&parens)|[(])*@= ",
     .advice = "One = assigns. To compare, write ==."},
    {"not assignable", NOT_ASSIGNABLE, "(?<=\\n)[^?]*@= ",
     .advice = "= stores its right side in its left side, which must be a variable. Are the "
               "sides the wrong way round, or was == meant?"},
    {"address of a value", "lvalue required as unary '&'|cannot take the address of an rvalue",
     .advice =
         "& gives the address of a variable, and what follows this one is a worked-out value."},
    {"array assigned", "assignment to expression with array type|array type .* is not assignable",
     .advice = WHOLE_ARRAY},
    {"remainder", OPERANDS ".*'(?:float|double)'", "@%=? ",
     .advice = "% works only on whole numbers, and one side is a float or a double. Use int, or "
               "fmod from <math.h>."},
    {"caret", OPERANDS ".*'(?:float|double)'", "@\\^ ",
     .advice = "^ does not raise to a power in C. Multiply, or call pow from <math.h>."},
    {"pointer as number", OPERANDS ".*'(?:" TYPE ") ?[*[]", " @([*/%]) ",
     .advice = "One side of this \\1 is a pointer or a whole array, and not a number."},
    {"star on number", "invalid type argument of unary '\\*'|indirection requires pointer",
     .advice = "What comes after this * is not a pointer. Delete the * to use the value itself; if "
               "it should be a pointer, correct its declaration."},
    {"number and name", "invalid (?:suffix|digit)|fixed-point|array subscript is not",
     "(?|@(\\d+)([A-Za-z]\\w*) | (\\d+)([ij]) )",
     .advice = "\\1\\2 is neither a number nor a name. Is an operator missing, as in \\1 * \\2?"},
    {"not a function", "called object",
     .advice = "What stands before the ( is a variable or a value, so it cannot be called. Is a * "
               "missing, are [ ] meant, or should the (...) go? If a function has this name too, "
               "rename the variable."},
    {"not an array", "subscripted value is n",
     .advice = "What stands before this [ is not an array. Check its declaration, and the number "
               "of indexes."},
    {"index not whole", "array subscript is not an integer",
     .advice = "What stands between [ and ] must be a whole number, such as an int."},
    {"dot on pointer", ".* is a pointer; did you mean to use '->'",
     .advice = "Through a pointer, a member is reached with -> and not with a dot."},
    {"arrow on struct",
     "invalid type argument of '->' [(]have '(?:struct|.*aka 'struct)|member reference type .* is "
     "not a pointer",
     .advice = "This is a struct and not a pointer, so its member is reached with a dot."},
    {"no member", "(?|.* has no member named '(\\w+)'|no member named '(\\w+)')",
     .advice = "The struct has nothing called \\1. Compare this with the names in its definition."},
    {"void value", "void value not ignored|.* incompatible type 'void'",
     .advice = "This function is void, so it gives no value to use. Call it on its own, or give it "
               "a return type."},
    {"argument count", "too (?:few|many) arguments to function", .search = search_heading},

    /* Declarations. */
    {"array size", "array size missing|definition of variable with array type needs",
     .advice = "An array needs its size between the brackets, as in int list[100]."},
    {"row size", "array (?:type )?has incomplete element type '[^']*\\[\\]",
     .advice = "Every size of an array but the first must be given, as in int grid[][10]."},
    {"sized by a variable", "variable-sized object may not be init",
     .advice = "An array whose size is a variable cannot be given values here. Fill it in a loop."},
    {"needs struct", "unknown type name|must use 'struct' tag", .search = search_struct},
    {"parameter type", "unknown type name|type specifier missing",
     "[(] " TYPE " [^()]*, @(\\w+) [,)]",
     .advice = "Each parameter needs a type of its own, even \\1."},
    {"limits.h", UNDECLARED, "@((?:INT|LONG|LLONG|UINT|CHAR)_M(?:AX|IN)) ",
     .advice = "\\1 needs #include <limits.h>."},
    {"stdio.h", UNKNOWN, "@(NULL|EOF|FILE|stdin|stdout|stderr|size_t) ",
     .advice = "\\1 needs #include <stdio.h>."},
    {"return joined", UNDECLARED, "@return(\\d+) ;", .advice = "A space is missing: return \\1."},
    {"letter o", UNDECLARED, "[=<>] @([oO]) ",
     .advice = "This is the letter \\1, and nothing of that name is declared. Is it meant to be "
               "the digit 0?"},
    {"loop counter", UNDECLARED, " for [(] @(\\w+) = ",
     .advice = "The counter \\1 is not declared for this loop. Declare it first, as in int \\1;."},
    {"scope", UNDECLARED, .search = search_scope},
    {"misspelt name", UNDECLARED, .search = search_misspelt_name},
    {"other function's", UNDECLARED, .search = search_other_function},
    {"call without brackets", UNDECLARED, "@(sqrt|strlen)([a-z]) (?!= )",
     .advice = "\\1\\2 is not declared. A call needs ( ), as in \\1(\\2)."},
    {"undeclared", "(?|'(\\w+)' undeclared|use of undeclared identifier '(\\w+)')",
     .advice =
         "\\1 is not declared here. Check its spelling, and that its declaration comes first."},
    {"declared twice", "redeclaration of|redefinition of|'\\w+' redeclared|conflicting types",
     .search = search_first_declaration},
    {"defined twice", "redefinition of '(\\w+)'", .advice = "\\1 is defined twice. Keep only one."},
    {"called too early", "conflicting types", .search = search_late_function},
    {"conflicting types", "conflicting types for '(\\w+)'",
     .advice = "This does not agree with an earlier declaration of \\1. Copy the heading from the "
               "header or from your own prototype. But if another function has that name, yours or "
               "the library's, rename this one."},
    {"heading", "this heading must be",
     .advice = "Copy the heading from the header, and include the header."},

    /* Headers and linking. */
    {"no header", "'?([^':]+)(?:: No such file|' file not found)",
     .advice = "There is no header called \\1. Check its spelling."},
    {"misspelt function", UNLINKED, .search = search_misspelt_function},
    {"undefined", "undefined reference to '(\\w+)'",
     .advice = "Your code uses \\1, but nothing by that name is defined. Check the spelling, or "
               "write it."},
    {"in two files", "multiple definition of '(\\w+)'",
     .advice = "\\1 is defined in two files. Keep one definition, in one .c file."},

    /* Warnings. */
    {"implicit", ".*(?:implicit declaration of|undeclared) function '(\\w+)'",
     .advice = "\\1 is called before it is declared. Check its spelling. A library function "
               "needs its header, and one of your own needs its heading above the call."},
    {"uninitialized", ".*?'(\\w+)'.* uninitialized",
     .advice =
         "\\1 can be read before it has a value. It must be given one before this line runs."},
    {"no return", "control reaches end|non-void function does not return",
     .advice = "Some way through this function ends without returning a value."},
    {"assignment as condition", ".*assignment (?:used )?as (?:truth value|a condition)",
     .advice = "One = assigns. To compare, write ==."},
    {"empty body", ".*\\[-Wempty-body",
     .advice = "This ; is the whole body, so what follows always runs."},
    {"indentation", ".*\\[-Wmisleading-indentation",
     .advice = "The indentation does not match what the code does. The cause may be a stray "
               "semicolon, missing braces, or a mix of tabs and spaces."},
    {"local address", ".*address of (?:local|stack)",
     .advice = "A local variable is gone once its function returns."},
    {"format",
     "format '.*' expects|format specifies type|too many arguments for format|more '%' conv|data "
     "argument not used",
     .advice = "The % conversions do not fit the arguments that follow them."},
    {"address compared",
     "comparison with string literal|result of comparison against a string|comparison between "
     "pointer and integer",
     .advice = "This compares an address. A character is 'a', with single quotes; strings are "
               "compared with strcmp."},
};
