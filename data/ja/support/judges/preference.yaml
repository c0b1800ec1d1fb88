name: preference
type: pairwise
shows: [question, contexts, answer]
criteria: ヘルプ記事の範囲を超えずに、お客様の問題をより早く解決できるのはどちらの返信ですか。
