# The release gate and Slack
"The margin is in points, from 0 to below 100.": "許容幅はポイント単位で、0 以上 100 未満にしてください。"
"The baseline and the candidate are the same variant of the same run.": "ベースラインと候補が、同じ実行の同じバリアントです。"
"To post to Slack, set {variable} to the webhook's address.": "Slack に投稿するには、{variable} に Webhook の URL を設定してください。"
"The summary could not be posted to Slack: {cause}": "要約を Slack に投稿できませんでした：{cause}"
