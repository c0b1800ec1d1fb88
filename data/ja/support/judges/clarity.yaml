name: clarity
type: geval
criteria: 予備知識のない人が一度読んだだけで、回答のとおりに行動できますか。
