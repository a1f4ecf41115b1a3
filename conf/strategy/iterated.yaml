name: iterated
