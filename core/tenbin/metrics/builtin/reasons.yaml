# The reason that goes with each kind of finding. {expected} comes from the reference or the passages, {said} from the answer.

# answer_correctness
found:
  en: 'The answer gives what the reference requires ({found}): "{said}"'
  ja: 模範解答に必要な内容（{found}）が回答に含まれています：「{said}」
paraphrased:
  en: 'The answer is close to the reference "{expected}", though it does not have these words: {missing}.'
  ja: 回答は模範解答「{expected}」に近い内容です。ただし、次の語はそのままの形では含まれていません：{missing}
agrees:
  en: The answer comes to the same yes or no as the reference, "{expected}".
  ja: 回答の結論は、模範解答「{expected}」と一致しています。
among_others:
  en: The answer gives the expected "{expected}", beside other values such as "{said}".
  ja: 回答には模範解答の「{expected}」が含まれていますが、「{said}」など別の値も並んでいます。
partly_found:
  en: 'The answer has part of the reference ({found}) but lacks: {missing}.'
  ja: 回答には模範解答の一部（{found}）しかなく、次の内容がありません：{missing}
not_found:
  en: The answer does not give the expected "{expected}".
  ja: 模範解答の「{expected}」が回答に見当たりません。
incomplete:
  en: The answer gives "{found}" but leaves out "{expected}".
  ja: 回答には「{found}」がありますが、「{expected}」が抜けています。
other_value:
  en: The answer has "{said}" where the reference has "{expected}".
  ja: 模範解答は「{expected}」ですが、回答は「{said}」としています。
other_subject:
  en: The answer is about "{said}", not "{expected}".
  ja: 回答は「{expected}」ではなく「{said}」について述べています。
qualified:
  en: 'The number is right, but its limit, direction or period differs from "{expected}": "{said}"'
  ja: 数値は合っていますが、上限・下限、前後または期間の単位が「{expected}」と異なります：「{said}」
opposite:
  en: 'The answer says the opposite of "{expected}": "{said}"'
  ja: 回答は「{expected}」と逆のことを述べています：「{said}」
no_stance:
  en: The answer says neither yes nor no to the question; the reference is "{expected}".
  ja: 回答は質問に「はい」とも「いいえ」とも答えていません。模範解答は「{expected}」です。
hedged:
  en: 'The answer does not settle on one value: "{said}".'
  ja: 回答が一つの値に定まっていません：「{said}」
pasted:
  en: The answer pastes source text at length without picking out "{expected}".
  ja: 回答は文書を長く貼り付けているだけで、「{expected}」を答えとして示していません。
declined:
  en: The answer declines, but the question has an answer, "{expected}".
  ja: 回答を控えていますが、この質問には「{expected}」という模範解答があります。
empty:
  en: The answer is empty.
  ja: 回答が空です。
rightly_declined:
  en: 'The documents do not answer this question, and the answer says so: "{said}"'
  ja: 文書からは答えられない質問で、回答もそのように述べています：「{said}」
invented:
  en: 'The documents do not answer this question, but the answer does not decline: "{said}"'
  ja: 文書からは答えられない質問ですが、回答はそう述べていません：「{said}」
guessed:
  en: 'The answer admits that the documents do not say, but still offers an answer: "{said}"'
  ja: 文書に記載がないと認めながら、答えを示しています：「{said}」

# retrieval_correctness
retrieved:
  en: 'The retrieved text supports "{expected}": "{said}"'
  ja: 参照した文章に「{expected}」の根拠があります：「{said}」
partly_retrieved:
  en: The retrieved text holds "{found}" but not "{expected}".
  ja: 参照した文章に「{found}」はありますが、「{expected}」がありません。
retrieved_elsewhere:
  en: 'The retrieved text has "{expected}" only about something else: "{said}"'
  ja: 参照した文章の「{expected}」は、別の事柄についての記述です：「{said}」
not_retrieved:
  en: The retrieved text gives no support for "{expected}".
  ja: 参照した文章に「{expected}」の根拠が見当たりません。
nothing_retrieved:
  en: No text was retrieved.
  ja: 参照した文章がありません。

# faithfulness
no_claim:
  en: The answer makes no claim that would need support.
  ja: 回答には、根拠を必要とする主張がありません。
supported:
  en: 'The retrieved text supports the answer, for example: "{expected}"'
  ja: 回答は参照した文章に裏付けられています。例：「{expected}」
mostly_supported:
  en: 'The retrieved text supports the answer on the whole. These words are not in it: {missing}.'
  ja: 回答はおおむね参照した文章に裏付けられています。参照した文章にない語：{missing}
unsupported:
  en: 'The retrieved text does not support "{said}". It lacks: {missing}.'
  ja: 「{said}」の根拠が参照した文章にありません。見当たらない語：{missing}
unsupported_value:
  en: The answer gives "{said}", which is not in the retrieved text.
  ja: 回答の「{said}」は参照した文章にありません。
misquoted:
  en: The answer has "{said}" where the retrieved text has "{expected}".
  ja: 参照した文章では「{expected}」ですが、回答は「{said}」としています。
contradicted:
  en: 'The answer says "{said}", but the retrieved text says "{expected}".'
  ja: 回答は「{said}」としていますが、参照した文章には「{expected}」とあります。
