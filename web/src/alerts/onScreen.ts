/** The approvals that a chat is showing. Their notifications have the same ids, and need not pop up over them. */
export const approvalsOnScreen = new Set<string>()
