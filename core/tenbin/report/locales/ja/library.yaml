"'{name}' is not in the dashboard's library. Upload it, or choose one that is there.": "「{name}」はダッシュボードのライブラリにありません。アップロードするか、ライブラリから選んでください。"
"'{name}' has this question already, with the id {id}.": "この質問は「{name}」にすでにあります（ID {id}）。"
"'{name}' cannot be used as a name. Give one of 1 to 60 characters.": "「{name}」は名前に使えません。1〜60 文字で付けてください。"
"The demo data cannot be changed. Choose a dataset of your own, or make a new one.": "デモデータは変更できません。自分のデータセットを選ぶか、新しく作ってください。"
"Two of the files are named {name}. Rename one.": "{name} という名前のファイルが 2 つあります。どちらかの名前を変えてください。"
"The library already has '{name}', with other contents.": "ライブラリには、内容の異なる「{name}」がすでにあります。"

# What a browser may do
"The metric '{name}' is a file on the server, which the dashboard does not read. Write the judge into the experiment, or save it on the Judges page.": "指標「{name}」はサーバー上のファイルなので、ダッシュボードからは読み込めません。実験ファイルに直接書くか、ジャッジのページで保存してください。"
"{model} needs the endpoint '{endpoint}', which is not set up. The operator can set its variables, such as OPENAI_API_KEY, or define it in tenbin.toml.": "{model} に必要なエンドポイント「{endpoint}」が設定されていません。管理者に、OPENAI_API_KEY などの環境変数の設定か、tenbin.toml への定義を依頼してください。"
"The dashboard may not load the model '{model}'. Choose one from the list, or ask the operator to add it to `models` under [dashboard] in tenbin.toml.": "モデル「{model}」はダッシュボードからは読み込めません。一覧から選ぶか、tenbin.toml の [dashboard] の `models` への追加を管理者に依頼してください。"
"There is no budget left for paid models. Wait for running jobs to end, or ask the operator to raise the budget under [dashboard] in tenbin.toml.": "有料モデルに使える予算が残っていません。実行中の処理が終わるのを待つか、tenbin.toml の [dashboard] の予算の引き上げを管理者に依頼してください。"
"`{key}` cannot be used from the dashboard. Run this with `tenbin run`.": "`{key}` はダッシュボードからは使えません。`tenbin run` で実行してください。"

# Drafts, renaming and deleting
"There are no questions yet. Choose a dataset, or upload one.": "質問がまだありません。データセットを選ぶか、アップロードしてください。"
"The experiment has no name. Type one.": "実験の名前を入力してください。"
"{path} is too large for an experiment file. Check that it is the right one.": "{path} は実験ファイルとしては大きすぎます。正しいファイルか確認してください。"
"The name is empty. Type one.": "名前を入力してください。"
"Another experiment is named '{name}'. Choose another name.": "「{name}」という実験がすでにあります。別の名前にしてください。"
"Run {run} is still running. Stop it, then delete it.": "実行 {run} はまだ実行中です。停止してから削除してください。"
