grade:
  image: debian:12-slim
  timeout: 15 minutes
  interruptible: true
  script:
    - sh .cgrade/install.sh
    - sh .cgrade/grade.sh --format text --output - --format junit --output cgrade-report.xml
  artifacts:
    when: always
    reports:
      junit: cgrade-report.xml
