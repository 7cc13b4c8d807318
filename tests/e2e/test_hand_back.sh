#!/bin/bash
# The whole trip for each platform: a download with resubmissions, groups and awkward names is
# graded, and the gradebook and feedback.zip are read back by that platform's rules.
. tests/support/tap.sh

READ_BACK=$PWD/tests/support/read_back.py
fixture=$(mktemp -d)
trap 'rm -rf "$fixture"' EXIT
mkdir "$fixture/template" "$fixture/reference"
echo 'int same(int n);' >"$fixture/template/lab.h"
echo 'int same(int n) { return -1; }' >"$fixture/template/lab.c"
echo 'int same(int n) { return n; }' >"$fixture/reference/lab.c"
cat >"$fixture/spec.yaml" <<'END'
{ format: 1, name: lab, template: template, reference: reference, submit: lab.c, steps: [
  { id: one, points: 1, groups: [{ name: a, call: same, cases: [{ n: 0 }] }] },
  { id: two, points: 2, groups: [{ name: a, call: same, cases: [{ n: 1 }] }] },
  { id: four, points: 4, groups: [{ name: a, call: same, cases: [{ n: 2 }] }] },
  { id: secret, points: 3, groups: [{ name: a, feedback: hidden, call: same, cases: [{ n: 4242 }] }] }]}
END

# put PATH WORD MARK: a source that earns a mark from 0 to 7, and holds the word by_WORD.
put() {
    mkdir -p "$(dirname "$1")"
    echo "/* by_$2 */ int same(int n) { return n < 3 && ($3 >> n & 1) ? n : -1; }" >"$1"
}

# packed PATH WORD MARK: the same in an archive.
packed() {
    put inner/lab.c "$2" "$3"
    case $1 in
    *.zip) zip -qj "$1" inner/lab.c ;;
    *) tar -czf "$1" -C inner lab.c ;;
    esac
}

class() { "$CGRADE" class "$fixture/spec.yaml" "$@" --out out --no-fixes >said; }
report() { "$CGRADE" report out --out out "$@" >said; }
marks() { assert_equal "$(/usr/bin/python3 "$READ_BACK" marks "$1" "out/${3:-gradebook.csv}")" "$2"; }
files() { assert_equal "$(/usr/bin/python3 "$READ_BACK" files "$1" out/feedback.zip in)" "$2"; }
ends_with() { tail -n 2 said | paste -sd' ' | grep -E -- "$1"; }

# override STUDENT: their reason is theirs alone, so it shows in their file as another word.
override() {
    printf 'overrides: { "%s": { adjust: 1, reason: reason_private } }\n' "$1" >policy.yaml
}

canvas() {
    cd "$work" || return
    put first/oneilzoë_11_900_lab.c old 1
    put in/oneilzoë_LATE_11_950_lab-1.c zoe 2
    put in/team_3_7_904_linked.c team 3
    put in/li_ann_12_905_lab.c ann 4
    packed in/doe_13_906_all.zip doe 5
    packed in/roe_14_907_all.tar.gz roe 6
    echo '%PDF-1.4' >in/poe_15_908_lab.pdf
    cat >export.csv <<'END'
Student,ID,SIS User ID,Section,lab (77),Current Score
,,,,Manual Posting,
"    Points Possible",,,,10.00,(read only)
"O'Neil, Zoë",11,s11,A,,
"Three, Number",3,s3,A,,
"Team, One",7,s7,A,,
"Team, Two",8,s8,A,,
"Li, Ann",12,s12,A,,
"Doe, Jo",13,s13,A,,
"Roe, Jo",14,s14,A,,
"Poe, Jo",15,s15,A,,
END
    printf '%s\n' ID,Group 11, 3, 7,Team_3 8,Team_3 12, 13, 14, 15, >roster.csv
    echo 60 7 8 >platform-groups
    override 7
    (cd in && zip -qr ../in.zip .)
    class in.zip first --roster roster.csv --gradebook export.csv --policy policy.yaml
    marks canvas '11=2 12=4 13=5 14=6 7=4 8=3'
    grep "Assign grades to each student individually.*: Team_3$" said
    files canvas '11=zoe:2 12=ann:4 13=doe:5 14=roe:6 7=team:3 8=team:3'
    assert_equal "$(grep -c 'only if' said)" 0
    grep 'no way to reach these students.*: 15$' said
    ends_with '1. Import out/gradebook.csv in Canvas.* 2. Upload out/feedback.zip .*Re-Upload'
    # The earlier attempt counts, but Canvas takes a file only for the later one.
    printf '%s\n' 'due: 2031-03-04' 'late: { penalty: 1 }' 'attempts: latest_on_time' >>out/policy.yaml
    class in.zip first
    files canvas '11=old:1 12=ann:4 13=doe:5 14=roe:6 7=team:3 8=team:3'
}

# Where members are graded individually, each has the same file under their own name.
canvas_groups_graded_individually() {
    cd "$work" || return
    put in/liann_7_904_lab.c team 3
    put in/doejo_8_904_lab.c team 3
    put in/roejo_9_905_lab.c roe 4
    printf '%s\n' 'LastName,FirstName,ID,SIS Login ID,Section,lab (77)' '    Points Possible,,,,,10.00' \
        Li,Ann,7,a,A, Doe,Jo,8,d,A, Roe,Jo,9,r,A,N/A >export.csv
    echo 60 7 8 >platform-groups
    printf 'overrides: { 7: &why { adjust: 1, reason: reason_private }, 9: *why }\n' >policy.yaml
    class in --gradebook export.csv --policy policy.yaml
    files canvas '7=team:3 7=team:3 8=team:3 8=team:3 9=private+roe:5'
    grep 'Canvas will skip.*N/A.*: 9$' said
}

# The pair is on the roster, but nothing shows that Canvas knows of it.
canvas_pairs_of_the_roster_alone() {
    cd "$work" || return
    put in/liann_7_904_lab.c pair 3
    printf '%s\n' name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id \
        '"Li, Ann",7,8,a,A,Owls,60,' '"Doe, Jo",8,7,d,A,Owls,60,' >roster.csv
    class in --roster roster.csv
    files canvas '7=pair:3'
    grep 'only if this is a group assignment in Canvas.*: 8$' said
}

worksheet() {
    local row
    echo 'Identifier,"Full name",Status,Group,Grade,"Maximum grade","Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"'
    for row in "$@"; do
        IFS=: read -r number name group is_open <<<"$row"
        echo "\"Participant $number\",\"$name\",Submitted,\"$group\",,10.00,${is_open:-Yes},\"Tuesday, 4 March 2031, 5:15 PM\",-,"
    done
}

moodle() {
    cd "$work" || return
    put "first/Zoë O'Neil_21_assignsubmission_file/lab.c" old 1
    put "in/Zoë O'Neil_21_assignsubmission_file/src/lab.c" zoe 2
    put 'in/Jo Doe_22_assignsubmission_file_/lab.c' doe 3
    put 'in/Jo Doe_23_assignsubmission_file_my_lab.c' twin 4
    worksheet "21:Zoë O'Neil:" '22:Jo Doe:' '23:Jo Doe:' '24:No Show:' >export.csv
    override 22
    class first in --gradebook export.csv --policy policy.yaml
    marks moodle '21=2 22=4 23=4'
    files moodle '21=zoe:2 22=doe+private:4 23=twin:4'
    ends_with '1. Import out/gradebook.csv .*worksheet.* 2. Upload out/feedback.zip .*last'
    worksheet "21:Zoë O'Neil:" '22:Jo Doe::No' '23:Jo Doe:' >export.csv
    report --gradebook export.csv
    marks moodle '21=2 23=4'
    grep '22 has a grade that is locked' said
    sed -i 's/"Maximum grade"/Scale/; s/10\.00/"Fail\nPass"/' export.csv
    report --gradebook export.csv
    grep 'graded on a scale' said
}

# One group's number is also that of a participant in another group.
moodle_groups() {
    cd "$work" || return
    put 'in/Team 1_8_assignsubmission_file/lab.c' one 5
    put 'in/Équipe 2_33_assignsubmission_file/lab.c' two 6
    put 'in/Team 4_31_assignsubmission_file/lab.c' four 7
    worksheet '31:Ann Li:Team_1' '32:Jo Doe:Team_1' '33:Jo Roe:Équipe 2' '34:No Show:Team 3' '36:Jo Wu:Team 4' >export.csv
    printf '%s\n' '8 31 32' '33 33' '32 34' '31 36' >platform-groups
    override 32
    class in --roster export.csv --gradebook export.csv --policy policy.yaml
    marks moodle '31=5 32=6 33=6 36=7'
    files moodle '31=one:5 32=one:5 33=two:6'
    grep 'no way to reach these students.*: Team 4$' said
    # Work that came by mail is under a participant's number, which is also Team 3's.
    rm -r 'in/Team 4'*
    worksheet '31:Ann Li:Team_1' '33:Jo Roe:Équipe 2' \
        {'32:Jo Doe','35:Jo Poe'}':Not a member of any group, so unable to make submissions.' >export.csv
    printf '%s\n' '8 31' '33 33' '32 34' >platform-groups
    put in/32/lab.c mailed 2
    class in --roster export.csv --gradebook export.csv
    marks moodle '31=5 32=3 33=6'
    files moodle '31=one:5 33=two:6'
    grep 'no way to reach these students.*: 32$' said
}

blackboard() {
    cd "$work" || return
    local attempt user when word mark stem
    for attempt in z_oneil:03-17:old:1 z_oneil:04-17:zoe:2 ann:04-09:team:3 oneil:04-10:oneil:4; do
        IFS=: read -r user when word mark <<<"$attempt"
        stem="in/lab_1_${user}_attempt_2031-03-$when-00-00"
        put "${stem}_lab.c" "$word" "$mark"
        printf 'Name: Jo (%s)\nAssignment: lab_1\n\nFiles:\n\tOriginal filename: lab.c\n\tFilename: %s\n' \
            "$user" "${stem#in/}_lab.c" >"$stem.txt"
    done
    printf '"%s"\t"%s"\t"%s"\r\n' 'Last Name' Username 'lab [Total Pts: 10 Score] |881' \
        "O'Neil" z_oneil '' Li ann '' Doe doe '' "O'Neil" oneil '' | iconv -t UTF-16 >export.xls
    printf '%s\n' Username,Group z_oneil, ann,owls doe,owls oneil, >roster.csv
    override ann
    class in --roster roster.csv --gradebook export.xls --policy policy.yaml
    marks blackboard 'ann=4 doe=3 oneil=4 z_oneil=2'
    files blackboard 'ann=private+team:4 doe=team:3 oneil=oneil:4 z_oneil=zoe:2'
    ends_with '1. Import out/gradebook.csv in Blackboard.* 2. Give each student'
}

brightspace() {
    cd "$work" || return
    put "in/41-9 - Zoë O'Neil - Mar 3, 2031 515 PM - lab.c" old 1
    put "in/41-9 - Zoë O'Neil - Mar 4, 2031 915 AM - lab - final.c" zoe 2
    put 'in/42-9 - Ann Li-Wu - Mar 4, 2031 1005 AM/lab.c' team 3
    put 'in/43-9 - Jo Roe - Mar 4, 2031 1105 PM/lab.c' roe 4
    echo '<html></html>' >in/index.html
    printf '%s\n' 'OrgDefinedId,Last Name,First Name,lab Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator' \
        "#43,O'Neil,Zoë,,#" '#502,Li-Wu,Ann,,#' '#503,Doe,Jo,,#' '#41,Roe,Jo,,#' >export.csv
    printf '%s\n' 'OrgDefinedId,Last Name,First Name,Group' "#43,O'Neil,Zoë," '#502,Li-Wu,Ann,owls' \
        '#503,Doe,Jo,owls' '#41,Roe,Jo,' >roster.csv
    (cd in && zip -qr ../in.zip .)
    class in.zip --roster roster.csv --gradebook export.csv
    # The download's numbers are not the gradebook's, even where they look alike.
    marks brightspace '41=4 43=2 502=3 503=3'
    files brightspace '41=zoe:2 42=team:3 43=roe:4'
    ends_with '1. Import out/gradebook.csv in Brightspace.* 2. Upload out/feedback.zip .*Add Feedback Files'
}

gradescope() {
    cd "$work" || return
    put first/submission_1/lab.c old 1
    put in/submission_2/lab.c zoe 2
    put in/submission_3/lab.c team 3
    echo "submission_1: { ':submitters': [{ ':name': Zoë, ':sid': '007' }], ':created_at': 2031-03-03 17:15:00.25 Z }" \
        >first/submission_metadata.yml
    cat >in/submission_metadata.yml <<'END'
submission_2:
  :submitters:
  - :name: Zoë O'Neil
    :sid: '007'
  :created_at: 2031-03-04 17:15:00.250000000 Z
submission_3:
  :submitters:
  - :name: Li, Ann
    :sid: '7'
  - :name: Jo Doe
    :email: jo@x.example
  :created_at: 2031-03-04 17:15:00.250000000 Z
END
    override 7
    class in first --policy policy.yaml
    marks gradescope '007=2 7=4 jo@x.example=3' grades.csv
    files gradescope '007=zoe:2 7=private+team:4 jo@x.example=team:3'
}

autolab() {
    cd "$work" || return
    put in/z_o@x.example_9_lab.c old 1
    put in/z_o@x.example_10_lab.c zoe 2
    packed in/ann+c@x.example_1_handin.tar.gz team 3
    printf '%s\n' Email,Group z_o@x.example, ann+c@x.example,owls doe@x.example,owls >roster.csv
    class in --roster roster.csv
    marks autolab 'ann+c@x.example=3 doe@x.example=3 z_o@x.example=2' grades.csv
    files autolab 'ann+c@x.example=team:3 doe@x.example=team:3 z_o@x.example=zoe:2'
}

a_folder_and_what_changes_later() {
    cd "$work" || return
    put "in/zoë o'neil/lab.c" old 1
    put in/owls/lab.c team 3
    put in/gone.c gone 4
    printf '%s\n' student,group "zoë o'neil," ann,owls doe,owls gone, absent, >roster.csv
    class in --roster roster.csv
    files folder "ann=team:3 doe=team:3 gone=gone:4 zoë o'neil=old:1"
    ends_with '1. Enter the marks from out/grades.csv.* 2. Give each student'
    local before
    before=$(stat -c '%i %y' out/feedback.zip)
    report
    assert_equal "$(stat -c '%i %y' out/feedback.zip)" "$before"
    put "in/zoë o'neil/lab.c" zoe 2
    rm in/gone.c
    class in
    override doe
    report --policy policy.yaml
    marks folder "ann=3 doe=4 zoë o'neil=2" grades.csv
    files folder "ann=team:3 doe=private+team:4 zoë o'neil=zoe:2"
    echo damaged >out/feedback.zip
    report
    files folder "ann=team:3 doe=private+team:4 zoë o'neil=zoe:2"
}

run_tests canvas canvas_groups_graded_individually canvas_pairs_of_the_roster_alone \
    moodle moodle_groups blackboard brightspace gradescope autolab a_folder_and_what_changes_later
