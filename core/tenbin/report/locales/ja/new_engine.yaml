"The server broke off its reply ({reason}).": "サーバーが応答を途中で打ち切りました（{reason}）。"
"The evidence of {count} of the questions, such as {id}, is not in {documents}. Their retrieval hits are unknown.": "{id} など {count} 問の根拠が {documents} に見つかりません。これらの質問では、検索が当たったかどうかを判定できません。"
"The embedding model's vectors differ in size from those stored under its name. If another model has taken its place, give that model or its endpoint a new name.": "埋め込みモデルが返したベクトルの次元が、同じ名前で保存済みのものと異なります。別のモデルに入れ替えた場合は、モデルかエンドポイントの名前を変えてください。"
