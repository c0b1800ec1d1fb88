"The reply only quotes a verdict from the text under judgement: {text}": "応答は評価対象の文章にある判定を引用しただけで、ジャッジ自身の判定がありません: {text}"
"Each variant was set against {baseline} only, so the others' order among themselves is indirect.": "各バリアントは {baseline} とだけ比べています。それ以外のバリアント同士の順位は間接的なものです。"
