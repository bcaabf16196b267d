version: 2.1
jobs:
  tracking:
    docker:
      - image: cimg/openjdk:21.0
    steps:
      - checkout
      - run: cd tracking && gradle test
  notify:
    docker:
      - image: cimg/ruby:3.3
    steps:
      - checkout
      - run: cd notify && bundle install && bundle exec rspec
