name: aostar
