"""Tic-tac-toe in the style of CS50."""

X, O, EMPTY = "X", "O", None  # noqa: E741


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    if terminal(board):
        return None
    return X if len(actions(board)) % 2 else O


def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}


def result(board, action):
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for a, b, c in [*board, *zip(*board, strict=True), *diagonals]:
        if a == b == c != EMPTY:
            return a
    return None


def terminal(board):
    return winner(board) is not None or not actions(board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


def value(board):
    if terminal(board):
        return utility(board)
    choose = max if player(board) == X else min
    return choose(value(result(board, action)) for action in actions(board))


def minimax(board):
    if terminal(board):
        return None
    choose = max if player(board) == X else min
    return choose(actions(board), key=lambda action: value(result(board, action)))


def always_for_x(board):
    return max(actions(board), key=lambda action: value(result(board, action)))
