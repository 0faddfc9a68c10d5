package words

var english = language{
	requests:      "can you|could you|would you|will you|can u|can we|could we|let's|lets|please|pls",
	telling:       "explain|elaborate|tell me|confirm|clarify|remind|describe|why|walk me through|help me understand",
	questionWords: "how|why|what|where|when|which",
	opinions:      "think|thoughts|recommend|recommendation|suggest|suggestions|opinion|better|best|prefer|should we|should i|wdyt",
	bare:          "explain|elaborate|clarify|tell me|thoughts|suggestions|ideas|opinion|makes sense|sense|sounds good|sound good|correct|agree|wdyt|help|possible",

	announcements: "let me|let's|i'll|i will|i'm going to|i am going to|i need to|i want to check|we'll|i'm checking|i'm now|" +
		"i'm looking|i'm reading|i'm running",
	lookups: "check|checking|look|looking|read|reading|verify|verifying|confirm|confirming|investigate|investigating|" +
		"search|searching|find|trace|tracing|see|inspect|examine|explore|dig|measure|understand|think|debug",
	waits: "on it|working on it|waiting|still waiting|one moment|just a moment|give me a moment|one sec|hold on|" +
		"hang on|stand by|standing by|bear with me|checking now|looking into|investigating",
	progress: "now|next|first|then|checking|running|reading|searching|starting|working on|exploring|updating|building",
	promises: "report back|i'll report|i'll let you know|i'll tell you|i'll update you|i'll come back|i'll get back|" +
		"i'll be notified|i'll answer|i'll address|before answering|before i answer",
	underway: "in the background|still running|is running|are running|waiting|when it finishes|once it|once the|" +
		"when they",
	reports: "done|all done|all set|fixed|added|updated|removed|renamed|changed|created|implemented|committed|pushed|" +
		"merged|applied|landed|written|i fixed|i added|i updated|i removed|i renamed|i changed|i created|" +
		"i implemented|i wrote|i moved|i replaced|i made|i've|i have added|i have updated|i have fixed",
	courtesies: "ok|okay|sure|got it|understood|alright|all right|perfect|great|good|excellent|nice|thanks|thank you|hmm|" +
		"ah|of course|interesting|makes sense|fair enough",
	praise: "good|great|excellent|fair|nice|sharp|interesting|valid|very good|really good",
	praised: "question|questions|point|points|catch|catches|call|idea|thinking|observation|instinct|eye|feedback|" +
		"challenge|context",
	readiness: "full picture|clear picture|complete picture|everything i need|what i need|enough context|now i understand|" +
		"now i see|here's what i found|here is what i found|i have the context",
	verdicts: "yes|yep|yeah|no|nope|not quite|not yet|not really|correct|right|exactly|exactly right|confirmed|agreed|" +
		"absolutely|that's right|that's correct",
	agreements: "you're right|you are right|you're correct|you're absolutely right|your instinct is right|good call|" +
		"good catch|fair point|good point|good idea",
	topicChanges: "on|regarding|as for|as to|re|about|now for|now to|now on|to your|for your|back to",
	answerLabels: "your question|your other question|your second question|answer to|short answer|honest answer|direct answer|" +
		"straight answer|the answer|tl;dr|in short|verdict",
	advice: "my recommendation|recommendation|i recommend|i'd recommend|i would recommend|" +
		"i'd go with|i'd suggest|i suggest|my take|my pick|my lean|my vote|bottom line",
	causes: "because|root cause|the cause|caused by|the reason|that's why|the issue|the problem|the bug|the culprit|" +
		"found it|due to",
	addressing: "you|your|shall i|should i|want me",
	clarifying: "clarifying question|clarifying questions|can you clarify|could you clarify|are you referring|i need to know|need more context|don't have enough|" +
		"don't have concrete|don't have context|don't have the context|don't have any context",

	whys:    "why|how come|what's causing|what causes|what's wrong|what happened|what's going on",
	amounts: "how many|how much|how long|how often|how big|how far",
	tags:    "right?|right ?|no?|correct?|isn't it|ok?|okay?|yes?",
	auxiliaries: "is|are|was|were|do|does|did|can|could|should|would|will|has|have|whats|isn't|aren't|don't|doesn't|didn't|" +
		"can't|shouldn't|wouldn't|won't|am",
	connectives: "ok|okay|so|and|but|now|also|wait|hmm|btw|actually|then",
	resumptions: "continue|go on|go ahead|keep going|carry on|proceed|resume|retry|try again",

	reminders: "can you remind me|could you remind me|remind me|tell me|i forgot|i forget|once more|one more time|" +
		"quick question|by the way",
	proposals: "can we|could we",
	wondering: "understand|would you say|would you recommend",
	pronouns:  "it|this|that|these|those|they|them|here|there",
	moments:   "now|yet|still|anymore|any more|so far|currently|current|today|this time|latest",
	states: "pass|passes|passed|passing|fail|fails|failed|failing|green|done|finished|ready|fixed|working|running|" +
		"stuck|broken|merged|pushed|committed|deployed|status|progress|left|remaining|next|going|happened|" +
		"happening|changed|any update|any updates|any errors|what time|where are we|am i|are we on",
	probes: "is|are|does|do the|do they|has|have",
	checks: "work|works|run|runs|build|builds|compile|compiles|start|succeed|up|down|clean|exist|saved|installed|ok|" +
		"okay",
}
